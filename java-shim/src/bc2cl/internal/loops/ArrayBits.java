package bc2cl.internal.loops;

import java.util.Objects;
import java.util.function.IntToLongFunction;

/** A primitive array, seen as the bits of its elements. */
public final class ArrayBits {
    final Object array;
    final IntToLongFunction getter;
    final Setter setter;

    /** Stores one element. */
    public interface Setter {
        void set(int index, long bits);
    }

    public ArrayBits(Object array, IntToLongFunction getter, Setter setter) {
        this.array = Objects.requireNonNull(array, "The array for the sums is null");
        this.getter = getter;
        this.setter = setter;
    }

    public static ArrayBits of(long[] array) {
        return new ArrayBits(array, i -> array[i], (i, bits) -> array[i] = bits);
    }
}
