package java.lang;

import bc2cl.device.OpenCL;

/** On a device these are {@link Math}'s functions, with the same error. */
public final class StrictMath extends Math {
    private StrictMath() {}

    public static float copySign(float magnitude, float sign) {
        return OpenCL.copysign(magnitude, sign != sign ? 1 : sign);
    }

    public static double copySign(double magnitude, double sign) {
        return OpenCL.copysign(magnitude, sign != sign ? 1 : sign);
    }
}
