package java.lang;

import bc2cl.device.Intrinsics;
import bc2cl.device.OpenCL;
import bc2cl.device.RealText;

/** The integer half of {@link Math}, which inherits it. */
public class IntegerMath {
    IntegerMath() {}

    public static int abs(int x) {
        return x < 0 ? -x : x;
    }

    public static int min(int x, int y) {
        return Intrinsics.min(x, y);
    }

    public static int max(int x, int y) {
        return Intrinsics.max(x, y);
    }

    public static int clamp(long value, int min, int max) {
        if (min > max) {
            throw new IllegalArgumentException(min + " > " + max);
        }
        return (int) min(max(value, min), max);
    }

    public static int floorDiv(int x, int y) {
        int quotient = x / y;
        return (x ^ y) < 0 && quotient * y != x ? quotient - 1 : quotient;
    }

    public static int floorMod(int x, int y) {
        int rest = x % y;
        return (rest ^ y) < 0 && rest != 0 ? rest + y : rest;
    }

    public static int ceilDiv(int x, int y) {
        int quotient = x / y;
        return (x ^ y) >= 0 && quotient * y != x ? quotient + 1 : quotient;
    }

    public static int ceilMod(int x, int y) {
        int rest = x % y;
        return (rest ^ y) >= 0 && rest != 0 ? rest - y : rest;
    }

    public static int addExact(int x, int y) {
        int sum = x + y;
        refuseIntOverflow(sum < x != y < 0);
        return sum;
    }

    public static int subtractExact(int x, int y) {
        int difference = x - y;
        refuseIntOverflow(difference > x != y < 0);
        return difference;
    }

    public static int multiplyExact(int x, int y) {
        int product = x * y;
        refuseIntOverflow(OpenCL.mul_hi(x, y) != product >> (Integer.SIZE - 1));
        return product;
    }

    public static int incrementExact(int x) {
        refuseIntOverflow(x == Integer.MAX_VALUE);
        return x + 1;
    }

    public static int decrementExact(int x) {
        refuseIntOverflow(x == Integer.MIN_VALUE);
        return x - 1;
    }

    public static int negateExact(int x) {
        refuseIntOverflow(x == Integer.MIN_VALUE);
        return -x;
    }

    public static int divideExact(int x, int y) {
        refuseIntOverflow(x == Integer.MIN_VALUE && y == -1);
        return x / y;
    }

    public static int floorDivExact(int x, int y) {
        refuseIntOverflow(x == Integer.MIN_VALUE && y == -1);
        return floorDiv(x, y);
    }

    public static int ceilDivExact(int x, int y) {
        refuseIntOverflow(x == Integer.MIN_VALUE && y == -1);
        return ceilDiv(x, y);
    }

    public static int absExact(int x) {
        if (x == Integer.MIN_VALUE) {
            throw new ArithmeticException(
                    "Overflow to represent absolute value of Integer.MIN_VALUE");
        }
        return abs(x);
    }

    public static int powExact(int base, int exponent) {
        if (exponent < 0) {
            throw new ArithmeticException("negative exponent");
        }
        int power = 1;
        for (int bit = Integer.highestOneBit(exponent); bit != 0; bit >>= 1) {
            power = multiplyExact(power, power);
            if ((exponent & bit) != 0) {
                power = multiplyExact(power, base);
            }
        }
        return power;
    }

    public static int unsignedPowExact(int base, int exponent) {
        if (exponent < 0) {
            throw new ArithmeticException("negative exponent");
        }
        int power = 1;
        for (int bit = Integer.highestOneBit(exponent); bit != 0; bit >>= 1) {
            power = unsignedMultiplyExact(power, power);
            if ((exponent & bit) != 0) {
                power = unsignedMultiplyExact(power, base);
            }
        }
        return power;
    }

    @RealText
    private static void refuseIntOverflow(boolean overflows) {
        if (overflows) {
            throw new ArithmeticException("integer overflow");
        }
    }

    public static long abs(long x) {
        return x < 0 ? -x : x;
    }

    public static long min(long x, long y) {
        return Intrinsics.min(x, y);
    }

    public static long max(long x, long y) {
        return Intrinsics.max(x, y);
    }

    public static long clamp(long value, long min, long max) {
        if (min > max) {
            throw new IllegalArgumentException(min + " > " + max);
        }
        return min(max(value, min), max);
    }

    public static long floorDiv(long x, long y) {
        long quotient = x / y;
        return (x ^ y) < 0 && quotient * y != x ? quotient - 1 : quotient;
    }

    public static long floorMod(long x, long y) {
        long rest = x % y;
        return (rest ^ y) < 0 && rest != 0 ? rest + y : rest;
    }

    public static long ceilDiv(long x, long y) {
        long quotient = x / y;
        return (x ^ y) >= 0 && quotient * y != x ? quotient + 1 : quotient;
    }

    public static long ceilMod(long x, long y) {
        long rest = x % y;
        return (rest ^ y) >= 0 && rest != 0 ? rest - y : rest;
    }

    public static long addExact(long x, long y) {
        long sum = x + y;
        refuseLongOverflow(sum < x != y < 0);
        return sum;
    }

    public static long subtractExact(long x, long y) {
        long difference = x - y;
        refuseLongOverflow(difference > x != y < 0);
        return difference;
    }

    public static long multiplyExact(long x, long y) {
        long product = x * y;
        refuseLongOverflow(OpenCL.mul_hi(x, y) != product >> (Long.SIZE - 1));
        return product;
    }

    public static long incrementExact(long x) {
        refuseLongOverflow(x == Long.MAX_VALUE);
        return x + 1;
    }

    public static long decrementExact(long x) {
        refuseLongOverflow(x == Long.MIN_VALUE);
        return x - 1;
    }

    public static long negateExact(long x) {
        refuseLongOverflow(x == Long.MIN_VALUE);
        return -x;
    }

    public static long divideExact(long x, long y) {
        refuseLongOverflow(x == Long.MIN_VALUE && y == -1);
        return x / y;
    }

    public static long floorDivExact(long x, long y) {
        refuseLongOverflow(x == Long.MIN_VALUE && y == -1);
        return floorDiv(x, y);
    }

    public static long ceilDivExact(long x, long y) {
        refuseLongOverflow(x == Long.MIN_VALUE && y == -1);
        return ceilDiv(x, y);
    }

    public static long absExact(long x) {
        if (x == Long.MIN_VALUE) {
            throw new ArithmeticException("Overflow to represent absolute value of Long.MIN_VALUE");
        }
        return abs(x);
    }

    public static long powExact(long base, int exponent) {
        if (exponent < 0) {
            throw new ArithmeticException("negative exponent");
        }
        long power = 1;
        for (int bit = Integer.highestOneBit(exponent); bit != 0; bit >>= 1) {
            power = multiplyExact(power, power);
            if ((exponent & bit) != 0) {
                power = multiplyExact(power, base);
            }
        }
        return power;
    }

    public static long unsignedPowExact(long base, int exponent) {
        if (exponent < 0) {
            throw new ArithmeticException("negative exponent");
        }
        long power = 1;
        for (int bit = Integer.highestOneBit(exponent); bit != 0; bit >>= 1) {
            power = unsignedMultiplyExact(power, power);
            if ((exponent & bit) != 0) {
                power = unsignedMultiplyExact(power, base);
            }
        }
        return power;
    }

    @RealText
    private static void refuseLongOverflow(boolean overflows) {
        if (overflows) {
            throw new ArithmeticException("long overflow");
        }
    }

    public static long floorDiv(long x, int y) {
        return floorDiv(x, (long) y);
    }

    public static int floorMod(long x, int y) {
        return (int) floorMod(x, (long) y);
    }

    public static long ceilDiv(long x, int y) {
        return ceilDiv(x, (long) y);
    }

    public static int ceilMod(long x, int y) {
        return (int) ceilMod(x, (long) y);
    }

    public static long multiplyExact(long x, int y) {
        return multiplyExact(x, (long) y);
    }

    public static int toIntExact(long x) {
        refuseIntOverflow((int) x != x);
        return (int) x;
    }

    public static long multiplyFull(int x, int y) {
        return (long) x * y;
    }

    public static long multiplyHigh(long x, long y) {
        return OpenCL.mul_hi(x, y);
    }

    public static long unsignedMultiplyHigh(long x, long y) {
        return OpenCL.long_mul_hi_unsigned(x, y);
    }

    public static int unsignedMultiplyExact(int x, int y) {
        long product = Integer.toUnsignedLong(x) * Integer.toUnsignedLong(y);
        if (product >>> 32 != 0) {
            throw new ArithmeticException("unsigned integer overflow");
        }
        return (int) product;
    }

    public static long unsignedMultiplyExact(long x, int y) {
        return unsignedMultiplyExact(x, Integer.toUnsignedLong(y));
    }

    public static long unsignedMultiplyExact(long x, long y) {
        if (unsignedMultiplyHigh(x, y) != 0) {
            throw new ArithmeticException("unsigned long overflow");
        }
        return x * y;
    }
}
