package bc2cl.internal.loops;

/** An array of {@link Bits} in a group's local memory, no wider than their type needs. */
public abstract class LocalColumn {
    public static LocalColumn of(ValueType type, int length) {
        return type.integers() == ValueType.INT ? new Narrow(length) : new Wide(length);
    }

    public abstract long get(int index);

    public abstract void set(int index, long bits);

    private static final class Narrow extends LocalColumn {
        /** The suffix of the name puts an array in local memory. */
        private final int[] ints_$local$;

        Narrow(int length) {
            ints_$local$ = new int[length];
        }

        @Override
        public long get(int index) {
            return ints_$local$[index];
        }

        @Override
        public void set(int index, long bits) {
            ints_$local$[index] = (int) bits;
        }
    }

    private static final class Wide extends LocalColumn {
        private final long[] longs_$local$;

        Wide(int length) {
            longs_$local$ = new long[length];
        }

        @Override
        public long get(int index) {
            return longs_$local$[index];
        }

        @Override
        public void set(int index, long bits) {
            longs_$local$[index] = bits;
        }
    }
}
