package bc2cl.internal.loops;

import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/**
 * The scratch arrays of earlier calls. The JVM takes far longer to zero a new array than a GPU
 * takes to sort one. The garbage collector may take them back.
 */
final class SpareArrays {
    private static final int MOST_ARRAYS = 32;
    /** A shorter array is made sooner than it is found. */
    private static final int SHORTEST = 1024;
    private static final Deque<SoftReference<Object>> NEWEST_FIRST = new ArrayDeque<>();

    private SpareArrays() {
    }

    /** An array with any contents, of this length or up to an eighth more. */
    static Object take(ValueType type, int length) {
        Object spare = length >= SHORTEST ? remove(type.primitive.arrayType, length) : null;
        return spare != null ? spare : type.primitive.newArray(length);
    }

    static synchronized void give(Object array) {
        if (Array.getLength(array) >= SHORTEST) {
            NEWEST_FIRST.addFirst(new SoftReference<>(array));
        }
        if (NEWEST_FIRST.size() > MOST_ARRAYS) {
            NEWEST_FIRST.removeLast();
        }
    }

    private static synchronized Object remove(Class<?> arrayType, int length) {
        for (Iterator<SoftReference<Object>> spares = NEWEST_FIRST.iterator(); spares.hasNext();) {
            Object spare = spares.next().get();
            int excess = arrayType.isInstance(spare) ? Array.getLength(spare) - length : -1;
            if (excess >= 0 && excess <= length / 8) {
                spares.remove();
                return spare;
            }
        }
        return null;
    }
}
