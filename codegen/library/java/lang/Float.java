package java.lang;

import bc2cl.device.FromJdk;
import bc2cl.device.Intrinsics;
import bc2cl.device.OpenCL;

/** The box of a {@code float}, and its functions. */
public final class Float extends Number implements Comparable<Float> {
    public static final float POSITIVE_INFINITY = 1.0f / 0;

    public static final float NEGATIVE_INFINITY = -1.0f / 0;

    public static final float NaN = 0.0f / 0;

    public static final float MIN_VALUE = 0x1p-149f;

    private final float value;

    public Float(float value) {
        this.value = value;
    }

    public static Float valueOf(float value) {
        return new Float(value);
    }

    public int intValue() {
        return (int) value;
    }

    public long longValue() {
        return (long) value;
    }

    public float floatValue() {
        return value;
    }

    public double doubleValue() {
        return value;
    }

    public boolean equals(Object other) {
        return other instanceof Float
                && floatToIntBits(value) == floatToIntBits(((Float) other).value);
    }

    public int hashCode() {
        return hashCode(value);
    }

    public static int hashCode(float value) {
        return floatToIntBits(value);
    }

    public int compareTo(Float other) {
        return compare(value, other.value);
    }

    public static int compare(float x, float y) {
        return Integer.compare(rank(x), rank(y));
    }

    @FromJdk
    public static native String toString(float value);

    public String toString() {
        return Intrinsics.buildsStrings() ? toString(value) : Intrinsics.unknownText();
    }

    public static float sum(float x, float y) {
        return x + y;
    }

    public static float min(float x, float y) {
        return Math.min(x, y);
    }

    public static float max(float x, float y) {
        return Math.max(x, y);
    }

    public static boolean isNaN(float x) {
        return x != x;
    }

    public boolean isNaN() {
        return isNaN(value);
    }

    public static boolean isInfinite(float x) {
        return OpenCL.fabs(x) == POSITIVE_INFINITY;
    }

    public boolean isInfinite() {
        return isInfinite(value);
    }

    public static boolean isFinite(float x) {
        return OpenCL.fabs(x) < POSITIVE_INFINITY;
    }

    public static int floatToRawIntBits(float x) {
        return OpenCL.as_int(x);
    }

    public static int floatToIntBits(float x) {
        return x != x ? 0x7fc00000 : OpenCL.as_int(x);
    }

    public static float intBitsToFloat(int bits) {
        return OpenCL.as_float(bits);
    }

    /** An integer that sorts as the number does, with -0 below 0 and NaN above all. */
    private static int rank(float x) {
        int bits = floatToIntBits(x);
        return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
    }

    public static float float16ToFloat(short half) {
        int magnitude = half & 0x7fff;
        float value = magnitude < 0x400
                ? magnitude * 0x1p-24f
                : intBitsToFloat((magnitude << 13) + (magnitude < 0x7c00 ? 112 << 23 : 224 << 23));
        return intBitsToFloat(floatToRawIntBits(value) | half & Integer.MIN_VALUE);
    }

    public static short floatToFloat16(float x) {
        int bits = floatToRawIntBits(x);
        int sign = bits >> 16 & 0x8000;
        if (x != x) {
            return (short) (sign | 0x7e00 | bits >> 13 & 0x3ff);
        }
        int exponent = Math.max(Math.getExponent(x), -14);
        // A significand that rounds up to 2048 carries into the exponent.
        int significand = (int) OpenCL.rint(Math.scalb(Math.abs(x), 10 - exponent));
        return (short) (sign | (exponent > 15 ? 0x7c00 : (exponent + 14 << 10) + significand));
    }
}
