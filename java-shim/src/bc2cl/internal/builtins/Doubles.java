package bc2cl.internal.builtins;

/**
 * Arithmetic on doubles for our own steps, which must run on a device without {@code double} too.
 * There, the device library's class of this name computes the same bits in integers.
 */
public final class Doubles {
    private Doubles() {
    }

    /** The number is finite, and the scale within a few thousand of zero. */
    public static double scalb(double x, int scale) {
        return Math.scalb(x, scale);
    }
}
