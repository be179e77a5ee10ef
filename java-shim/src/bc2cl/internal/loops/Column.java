package bc2cl.internal.loops;

import java.lang.reflect.Array;

/** An array of one of the {@link ValueType}s, seen as the bits of its elements. */
public abstract class Column {
    public final ValueType type;
    public final Object array;

    private Column(ValueType type, Object array) {
        this.type = type;
        this.array = array;
    }

    public static Column of(Object array) {
        if (array instanceof int[]) {
            return new Ints((int[]) array);
        } else if (array instanceof long[]) {
            return new Longs((long[]) array);
        }
        return array instanceof float[] ? new Floats((float[]) array)
                : new Doubles((double[]) array);
    }

    public final int length() {
        return Array.getLength(array);
    }

    public abstract long get(int index);

    public abstract void set(int index, long bits);

    private static final class Ints extends Column {
        private final int[] ints;

        Ints(int[] ints) {
            super(ValueType.INT, ints);
            this.ints = ints;
        }

        @Override
        public long get(int index) {
            return ints[index];
        }

        @Override
        public void set(int index, long bits) {
            ints[index] = (int) bits;
        }
    }

    private static final class Longs extends Column {
        private final long[] longs;

        Longs(long[] longs) {
            super(ValueType.LONG, longs);
            this.longs = longs;
        }

        @Override
        public long get(int index) {
            return longs[index];
        }

        @Override
        public void set(int index, long bits) {
            longs[index] = bits;
        }
    }

    private static final class Floats extends Column {
        private final float[] floats;

        Floats(float[] floats) {
            super(ValueType.FLOAT, floats);
            this.floats = floats;
        }

        @Override
        public long get(int index) {
            return Bits.of(floats[index]);
        }

        @Override
        public void set(int index, long bits) {
            floats[index] = Bits.toFloat(bits);
        }
    }

    private static final class Doubles extends Column {
        private final double[] doubles;

        Doubles(double[] doubles) {
            super(ValueType.DOUBLE, doubles);
            this.doubles = doubles;
        }

        @Override
        public long get(int index) {
            return Bits.of(doubles[index]);
        }

        @Override
        public void set(int index, long bits) {
            doubles[index] = Bits.toDouble(bits);
        }
    }
}
