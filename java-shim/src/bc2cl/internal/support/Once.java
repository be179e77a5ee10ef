package bc2cl.internal.support;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers which messages have been given about a class, for as long as the class lives. */
public final class Once {
    private static final ClassValue<Set<String>> GIVEN = new ClassValue<Set<String>>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            return ConcurrentHashMap.newKeySet();
        }
    };

    private Once() {
    }

    public static boolean isFirst(Class<?> subject, String message) {
        return GIVEN.get(subject).add(message);
    }

    /** Logs a warning, unless it has been logged for the class. */
    public static void warn(Class<?> subject, String message) {
        if (isFirst(subject, message)) {
            Log.warn(message);
        }
    }
}
