package arithmetic;

import bc2cl.FastMath;
import reliability.Pose;

/** Each exact operation on floats, against the JVM. The arguments are a count, and what to run. */
final class Floats {
    private Floats() {
    }

    static class Quotients extends Sweep {
        Quotients(Operands in) {
            super(in);
        }

        @Override
        void compute(int item, float x, float y, float z, double d, long n) {
            put(item, 0, x / y);
            put(item, 1, (float) Math.sqrt(x));
            put(item, 2, x / 7);
        }
    }

    /** Shows that the device's own arithmetic is at fault. */
    @FastMath
    static final class FastQuotients extends Quotients {
        FastQuotients(Operands in) {
            super(in);
        }
    }

    static final class Functions extends Sweep {
        Functions(Operands in) {
            super(in);
        }

        @Override
        void compute(int item, float x, float y, float z, double d, long n) {
            put(item, 0, Math.fma(x, y, z));
            put(item, 1, x % y);
            put(item, 2, IEEEremainder(x, y));
            put(item, 3, Math.scalb(x, (int) n % 300));
            put(item, 4, nextAfter(x, y));
            put(item, 5, (float) n);
        }
    }

    static final class Others extends Sweep {
        Others(Operands in) {
            super(in);
        }

        @Override
        void compute(int item, float x, float y, float z, double d, long n) {
            put(item, 0, x + y);
            put(item, 1, x - y);
            put(item, 2, x * y);
            put(item, 3, x * y + z);
            put(item, 4, 0 - x);
            put(item, 5, x + 0);
            put(item, 6, x * 0);
            put(item, 7, x - x);
            put(item, 8, -x);
            put(item, 9, Math.copySign(Math.abs(x), y != y ? 1 : y));
            put(item, 10, Math.min(x, y));
            put(item, 11, Math.max(x, y));
            put(item, 12, x < y);
            put(item, 13, x >= y);
            put(item, 14, x == y);
            put(item, 15, x > 0);
            put(item, 16, x > 4 ? 4 : x);
            put(item, 17, floor(x));
            put(item, 18, ceil(x));
            put(item, 19, rint(x));
            put(item, 20, (long) Math.round(x));
            put(item, 21, (long) x);
            put(item, 22, Math.signum(x));
            put(item, 23, Math.ulp(x));
            put(item, 24, (double) x);
            put(item, 25, (float) d);
        }
    }

    public static void main(String[] arguments) {
        Pose.adopt();
        Operands in = new Operands(Integer.parseInt(arguments[0]));
        for (String name : arguments[1].split(",")) {
            switch (name) {
                case "quotients" -> new Quotients(in).assertSameAsJvm();
                case "functions" -> new Functions(in).assertSameAsJvm();
                case "others" -> new Others(in).assertSameAsJvm();
                case "fast" -> System.out.println(
                        new FastQuotients(in).differences().size() + " fast results differ");
                default -> throw new IllegalArgumentException(name);
            }
        }
    }
}
