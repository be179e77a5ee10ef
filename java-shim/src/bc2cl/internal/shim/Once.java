package bc2cl.internal.shim;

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
}
