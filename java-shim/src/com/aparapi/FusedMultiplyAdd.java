package com.aparapi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;

/** {@code x * y + z} rounded once: by {@code Math.fma}, or on Java 8 in exact arithmetic. */
final class FusedMultiplyAdd {
    private static final MethodHandle OF_FLOATS = find(float.class);
    private static final MethodHandle OF_DOUBLES = find(double.class);

    private FusedMultiplyAdd() {
    }

    static float of(float x, float y, float z) {
        try {
            return (float) OF_FLOATS.invokeExact(x, y, z);
        } catch (Throwable e) {
            throw asError(e);
        }
    }

    static double of(double x, double y, double z) {
        try {
            return (double) OF_DOUBLES.invokeExact(x, y, z);
        } catch (Throwable e) {
            throw asError(e);
        }
    }

    static float exactly(float x, float y, float z) {
        return isOrdinary(x, y, z) ? sum(x, y, z).floatValue() : (float) special(x, y, z);
    }

    static double exactly(double x, double y, double z) {
        return isOrdinary(x, y, z) ? sum(x, y, z).doubleValue() : special(x, y, z);
    }

    private static boolean isOrdinary(double x, double y, double z) {
        return x != 0 && y != 0 && Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z);
    }

    private static BigDecimal sum(double x, double y, double z) {
        return new BigDecimal(x).multiply(new BigDecimal(y)).add(new BigDecimal(z));
    }

    /** A finite product that overflows must not cancel an infinite addend. */
    private static double special(double x, double y, double z) {
        return Double.isFinite(x) && Double.isFinite(y) && Double.isInfinite(z) ? z : x * y + z;
    }

    private static Error asError(Throwable e) {
        return e instanceof Error ? (Error) e : new AssertionError(e);
    }

    private static MethodHandle find(Class<?> type) {
        MethodType signature = MethodType.methodType(type, type, type, type);
        boolean java8 = System.getProperty("java.specification.version").startsWith("1.");
        try {
            return java8
                    ? MethodHandles.lookup()
                            .findStatic(FusedMultiplyAdd.class, "exactly", signature)
                    : MethodHandles.lookup().findStatic(Math.class, "fma", signature);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
