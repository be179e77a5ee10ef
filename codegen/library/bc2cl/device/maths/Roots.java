package bc2cl.device.maths;

import static bc2cl.device.Intrinsics.isJava8;
import static bc2cl.device.OpenCL.fabs;
import static bc2cl.device.OpenCL.sqrt;

import bc2cl.device.Routine;

/** The cube root and the hypotenuse. */
public final class Roots {
    private Roots() {}

    /** A guess of 5 bits, a rational step to 23, and a step of Halley's method. */
    @Routine
    public static double cbrt(double x) {
        double size = fabs(x);
        double root = guessCubeRoot(size);
        double s = 19.0 / 35 + root * root / size * root;
        root *= 5.0 / 14 + 45.0 / 28 / (s + 99.0 / 70 + -864.0 / 1225 / s);
        // Rounded up to 21 bits, so that its square is exact.
        root = Bits.toDouble(Bits.of(Bits.leading(root)) + (1L << 32));
        double quotient = size / (root * root);
        root += root * ((quotient - root) / (2 * root + quotient));
        double signed = Bits.timesSign(root, x);
        return size > 0 & size < Bits.INFINITY ? signed : x;
    }

    /** Divides the upper half of the bits by 3, and mends the bias of the exponent. */
    private static double guessCubeRoot(double size) {
        long bits = Bits.of(Bits.normal(size));
        long third = (long) ((int) (bits >>> 32) / 3) << 32;
        long ofNormal = third + (0x2a9f7893L << 32);
        long ofSubnormal = ofNormal - (18L << 52) | bits & 0xffffffffL;
        return Bits.toDouble(size < Bits.MIN_NORMAL ? ofSubnormal : ofNormal);
    }

    @Routine
    public static double strictHypot(double x, double y) {
        double a = fabs(x);
        double b = fabs(y);
        // Java 8 orders the sides by their leading bits, which now and then changes the result.
        boolean swaps = isJava8() ? Bits.leading(a) < Bits.leading(b) : a < b;
        boolean areNormal = a >= Bits.MIN_NORMAL & b >= Bits.MIN_NORMAL;
        return hypotenuse(swaps ? b : a, swaps ? a : b, areNormal);
    }

    /** With a subnormal side {@link #strictHypot} can exceed the 1 ulp that {@code Math} allows. */
    @Routine
    public static double hypot(double x, double y) {
        double a = fabs(x);
        double b = fabs(y);
        return hypotenuse(a < b ? b : a, a < b ? a : b, true);
    }

    /** If the sides are split, their squares are summed in parts, of which the largest is exact. */
    private static double hypotenuse(double longer, double shorter, boolean splits) {
        double exponent = scaleFor(longer, shorter);
        double a = longer * Bits.powerOfTwo(exponent);
        double b = shorter * Bits.powerOfTwo(exponent);
        double aHead = Bits.leading(splits ? a : 0);
        double bHead = Bits.leading(splits ? b : 0);
        double gap = a - b;
        double ofUnlike = aHead * aHead + (b * b + (a - aHead) * (a + aHead));
        double ofAlike = 2 * aHead * bHead
                + (gap * gap + (2 * aHead * (b - bHead) + 2 * (a - aHead) * b));
        double root = sqrt(gap > b ? ofUnlike : ofAlike) * Bits.powerOfTwo(-exponent);
        double sum = longer + shorter;
        double result = shorter * 0x1p60 > longer ? root : sum;
        return longer == Bits.INFINITY | shorter == Bits.INFINITY ? Bits.INFINITY : result;
    }

    /** The exponent of a factor with which neither square overflows or loses digits. */
    private static double scaleFor(double longer, double shorter) {
        double exponent = shorter < 0x1p-500 ? 600.0 : 0.0;
        exponent = shorter < Bits.MIN_NORMAL ? 1022 : exponent;
        return longer > 0x1p500 ? -600 : exponent;
    }
}
