package bc2cl.device.maths;

import static bc2cl.device.OpenCL.fabs;
import static bc2cl.device.OpenCL.sqrt;
import static bc2cl.device.maths.Angle.HALF_PI;
import static bc2cl.device.maths.Angle.HALF_PI_TAIL;

import bc2cl.device.Routine;

/**
 * The arc sine, cosine and tangent. From a size of 1/2 on, the first two use that asin |x| is
 * pi / 2 - 2 asin sqrt((1 - |x|) / 2). Beyond 1 that root, and so the result, is a NaN.
 */
public final class InverseTrigonometric {
    private static final double PI = 2 * HALF_PI;

    private InverseTrigonometric() {}

    @Routine
    public static double asin(double x) {
        double size = fabs(x);
        double square = squareOfSine(size);
        double excess = relativeExcess(square);
        if (size < 0.5) {
            return x + x * excess;
        }
        double root = sqrt(square);
        Sum split = splitRoot(square, root);
        double nearOne = HALF_PI - (2 * (root + root * excess) - HALF_PI_TAIL);
        double elsewhere = HALF_PI / 2 - (2 * root * excess - (HALF_PI_TAIL - 2 * split.tail)
                - (HALF_PI / 2 - 2 * split.head));
        return Bits.timesSign(size >= 0x1.f3333p-1 ? nearOne : elsewhere, x);
    }

    @Routine
    public static double acos(double x) {
        double square = squareOfSine(fabs(x));
        double excess = relativeExcess(square);
        if (fabs(x) < 0.5) {
            return HALF_PI - (x - (HALF_PI_TAIL - x * excess));
        }
        double root = sqrt(square);
        Sum split = splitRoot(square, root);
        double obtuse = PI - 2 * (root + (excess * root - HALF_PI_TAIL));
        double acute = 2 * (split.head + (excess * root + split.tail));
        double result = x < 0 ? obtuse : acute;
        return x == 1 ? 0 : result;
    }

    /** The square of the number whose arc sine is really computed. */
    private static double squareOfSine(double size) {
        double direct = size * size;
        double reflected = (1 - size) * 0.5;
        return size < 0.5 ? direct : reflected;
    }

    /** asin(s) / s - 1, from the square of s. */
    private static double relativeExcess(double square) {
        double above = 0x1.9efe07501b288p-11 + square * 0x1.23de10dfdf709p-15;
        above = -0x1.48228b5688f3bp-5 + square * above;
        above = 0x1.9c1550e884455p-3 + square * above;
        above = -0x1.4d61203eb6f7dp-2 + square * above;
        above = 0x1.5555555555555p-3 + square * above;
        double below = -0x1.6066c1b8d0159p-1 + square * 0x1.3b8c5b12e9282p-4;
        below = 0x1.02ae59c598ac8p1 + square * below;
        below = -0x1.33a271c8a2d4bp1 + square * below;
        return square * above / (1 + square * below);
    }

    private static Sum splitRoot(double square, double root) {
        double head = Bits.leading(root);
        return new Sum(head, (square - head * head) / (root + head));
    }

    /**
     * With a pivot p of 0, 1/2, 1, 3/2 or infinity, atan x is atan p + atan t, where t is the small
     * (x - p) / (1 + p x).
     */
    @Routine
    public static double atan(double x) {
        double size = fabs(x);
        double pivot = byPivot(size, 0, 0.5, 1, 1.5, 0);
        double above = size - pivot;
        double below = 1 + pivot * size;
        double t = byPivot(size, above, above, above, above, -1)
                / byPivot(size, below, below, below, below, size);
        double square = t * t;
        double fourth = square * square;
        double even = 0x1.97b4b24760debp-5 + fourth * 0x1.0ad3ae322da11p-6;
        even = 0x1.10d66a0d03d51p-4 + fourth * even;
        even = 0x1.745cdc54c206ep-4 + fourth * even;
        even = 0x1.24924920083ffp-3 + fourth * even;
        even = 0x1.555555555550dp-2 + fourth * even;
        double odd = -0x1.dde2d52defd9ap-5 + fourth * -0x1.2b4442c6a6c2fp-5;
        odd = -0x1.3b0f2af749a6dp-4 + fourth * odd;
        odd = -0x1.c71c6fe231671p-4 + fourth * odd;
        odd = -0x1.999999998ebc4p-3 + fourth * odd;
        double shortfall = t * (square * even + fourth * odd);

        double head =
                byPivot(size, 0, 0x1.dac670561bb4fp-2, HALF_PI / 2, 0x1.f730bd281f69bp-1, HALF_PI);
        double tail = byPivot(size, 0, 0x1.a2b7f222f65e2p-56, HALF_PI_TAIL / 2,
                0x1.007887af0cbbdp-56, HALF_PI_TAIL);
        return Bits.timesSign(head - (shortfall - tail - t), x);
    }

    private static double byPivot(double size, double zero, double half, double one,
            double threeHalves, double infinity) {
        double chosen = size < 39.0 / 16 ? threeHalves : infinity;
        chosen = size < 19.0 / 16 ? one : chosen;
        chosen = size < 11.0 / 16 ? half : chosen;
        return size < 7.0 / 16 ? zero : chosen;
    }

    @Routine
    public static double atan2(double y, double x) {
        double rise = fabs(y);
        double run = fabs(x);
        double slope = rise / run;
        // Two zeros lie on the axis, and two infinities on the diagonal.
        double ofEquals = rise == 0 ? 0.0 : 1.0;
        double acute = atan(rise == run ? ofEquals : slope);
        double obtuse = PI - (acute - 2 * HALF_PI_TAIL);
        boolean isUpright = run == 0 & rise > 0 | rise == Bits.INFINITY & run < Bits.INFINITY;
        return Bits.timesSign(Bits.of(x) < 0 & !isUpright ? obtuse : acute, y);
    }
}
