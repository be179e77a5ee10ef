package bc2cl.device.maths;

import static bc2cl.device.OpenCL.fabs;
import static bc2cl.device.OpenCL.fma;

/** An angle, as a number of quarter turns and a rest of up to about pi / 4 either way. */
final class Angle {
    /** From here on {@link #reduce} would lose digits. */
    static final double HUGE = 0x1p35;

    /** The same for {@link #strictReduce}. */
    static final double STRICT_HUGE = 0x1.921fcp20;

    /** Below this an angle is its own rest. */
    static final double SMALL = 0x1.921fcp-1;

    static final double HALF_PI = 0x1.921fb54442d18p0;

    static final double HALF_PI_TAIL = 0x1.1a62633145c07p-54;

    private static final double TWO_OVER_PI = 0x1.45f306dc9c883p-1;

    /** Only the lowest two bits count. */
    final long quarters;

    final Sum rest;

    Angle(long quarters, Sum rest) {
        this.quarters = quarters;
        this.rest = rest;
    }

    /** Cody and Waite's method, for a positive angle. It subtracts pi / 2 in three parts. */
    static Angle reduce(double x) {
        double count = Bits.nearest(x * TWO_OVER_PI);
        Sum second = Sum.product(count, HALF_PI_TAIL);
        Sum rest = subtract(fma(count, -HALF_PI, x), second.head,
                fma(count, -0x1.f1976b7ed8fbcp-110, second.tail));
        return new Angle(Bits.lowBits(count), rest.normalised());
    }

    /**
     * The same without fused products. So the parts have only 33 bits, and each is used only if the
     * one before has cancelled many digits.
     */
    static Angle strictReduce(double x) {
        double nearest = Bits.floor(x * TWO_OVER_PI + 0.5);
        double count = x < SMALL ? 0 : nearest;
        double left = x - count * 0x1.921fb544p0;
        double excess = count * 0x1.0b4611a626331p-34;
        double binade = Bits.toDouble(Bits.of(x) & -1L << 52);
        if (fabs(left - excess) < 0x1p-16 * binade
                && (count >= 32 || Bits.leading(x) == Bits.leading(count * HALF_PI))) {
            Sum second = subtract(left, count * 0x1.0b4611a6p-34, count * 0x1.3198a2e037073p-69);
            Sum third = subtract(
                    second.head, count * 0x1.3198a2ep-69, count * 0x1.b839a252049c1p-104);
            boolean needsThird = fabs(second.rounded()) < 0x1p-49 * binade & count > 1;
            left = needsThird ? third.head : second.head;
            excess = -(needsThird ? third.tail : second.tail);
        }
        double head = left - excess;
        return new Angle(Bits.lowBits(count), new Sum(head, left - head - excess));
    }

    private static Sum subtract(double x, double part, double remainder) {
        double difference = x - part;
        return new Sum(difference, x - difference - part - remainder);
    }
}
