package bc2cl.internal.loops;

/**
 * Values are handled as bits in a long, so that one kernel serves every type. On a device the
 * conversions cost next to nothing. Those of 32 bits have their sign extended.
 */
public final class Bits {
    private Bits() {
    }

    public static long of(float value) {
        return Float.floatToRawIntBits(value);
    }

    public static long of(double value) {
        return Double.doubleToRawLongBits(value);
    }

    public static float toFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    public static double toDouble(long bits) {
        return Double.longBitsToDouble(bits);
    }
}
