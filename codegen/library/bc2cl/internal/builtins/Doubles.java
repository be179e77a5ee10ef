package bc2cl.internal.builtins;

import static bc2cl.device.Intrinsics.lacksDouble;

import bc2cl.device.SoftDoubles;

/** Arithmetic on doubles for any device. The jar has a class of this name with plain operators. */
public final class Doubles {
    private Doubles() {}

    public static double scalb(double x, int scale) {
        return lacksDouble() ? SoftDoubles.scalb(x, scale) : Math.scalb(x, scale);
    }
}
