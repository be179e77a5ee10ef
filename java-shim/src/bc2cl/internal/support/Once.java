package bc2cl.internal.support;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers what has been said about a class, for as long as the class lives. */
public final class Once {
    private static final ClassValue<Set<String>> SAID = new ClassValue<Set<String>>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            return ConcurrentHashMap.newKeySet();
        }
    };

    private Once() {
    }

    public static boolean isFirst(Class<?> subject, String statement) {
        return SAID.get(subject).add(statement);
    }

    /** Logs a warning, unless it has been logged for the class. */
    public static void warn(Class<?> subject, String message) {
        if (isFirst(subject, message)) {
            Log.warn(message);
        }
    }
}
