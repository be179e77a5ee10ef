package com.aparapi;

/** The functions of {@link Kernel} that {@link Math} lacks, exact wherever OpenCL's are. */
final class Maths {
    static final double RADIANS_PER_DEGREE = Math.PI / 180;
    static final double DEGREES_PER_RADIAN = 180 / Math.PI;

    private static final double LOG_OF_TWO = Math.log(2);

    private Maths() {
    }

    static double log2(double x) {
        double estimate = Math.log(x) / LOG_OF_TWO;
        double whole = Math.rint(estimate);
        return x > 0 && Math.scalb(1.0, (int) whole) == x ? whole : estimate;
    }

    /** Reduces the argument before pi, which is inexact, multiplies it. */
    static double sinpi(double x) {
        double reduced = Math.IEEEremainder(x, 2);
        double size = Math.abs(reduced);
        double sine = Math.sin(Math.PI * Math.min(size, 1 - size));
        return Math.copySign(sine, sine == 0 ? x : reduced);
    }

    static double cospi(double x) {
        double size = Math.abs(Math.IEEEremainder(x, 2));
        return size < 0.25 ? Math.cos(Math.PI * size) : Math.sin(Math.PI * (0.5 - size));
    }

    static double tanpi(double x) {
        return sinpi(x) / cospi(x);
    }
}
