package bc2cl.internal.support;

import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The one logger. Logging is slow to start, so this class is loaded only when it is needed. */
public final class Log {
    /** The name of both the logger and the property that sets its level. */
    private static final String NAME = "com.aparapi.logLevel";
    private static final Logger LOGGER = Logger.getLogger(NAME);

    static {
        String level = System.getProperty(NAME);
        if (LOGGER.getLevel() == null) {
            LOGGER.setLevel(Level.WARNING);
        }
        try {
            if (level != null) {
                LOGGER.setLevel(Level.parse(level.trim().toUpperCase(Locale.ROOT)));
            }
        } catch (IllegalArgumentException e) {
            warn(NAME + "=" + level + " is ignored: use a level such as WARNING or OFF");
        }
    }

    private Log() {
    }

    public static String name() {
        return NAME;
    }

    public static void warn(String message) {
        LOGGER.logp(Level.WARNING, "bc2cl", null, message);
    }
}
