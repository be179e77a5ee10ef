package arithmetic;

import static bc2cl.internal.builtins.Doubles.scalb;
import static support.KernelAssertions.assertClose;

import bc2cl.Builtins;
import bc2cl.FastMath;
import bc2cl.Parallel;
import java.util.Random;
import reliability.Pose;

/** What runs whole on a device without double. The argument is a count. Run it under strict. */
final class Doubles {
    private Doubles() {
    }

    /** Doubles that hold floats. */
    static final class Narrowed extends Sweep {
        Narrowed(Operands in) {
            super(in);
        }

        static double clamp(double value, double least, double most) {
            return value < least ? least : value > most ? most : value;
        }

        static double product(double left, double right) {
            return left * right;
        }

        @Override
        void compute(int item, float x, float y, float z, double d, long n) {
            double wide = x;
            put(item, 0, x > 1.0);
            put(item, 1, x > 0.1);
            put(item, 2, x <= 0.1);
            put(item, 3, -0.1 <= x);
            put(item, 4, x == 0.1);
            put(item, 5, x < 1e300);
            put(item, 6, x >= 1e-300);
            put(item, 7, wide < y);
            put(item, 8, (float) (wide + y));
            put(item, 9, (float) (wide - y));
            put(item, 10, (float) product(x, y));
            put(item, 11, (float) (wide / y));
            put(item, 12, (float) (wide % y));
            put(item, 13, (float) -Math.sqrt(Math.abs(wide)));
            put(item, 14, (float) Math.max(wide * y, 0.1));
            put(item, 15, Math.floor(Math.min(wide, z)));
            put(item, 16, (long) (int) Math.ceil(x));
            put(item, 17, Math.round(wide));
            put(item, 18, (float) product(clamp(x, -2.5, 4), z));
            put(item, 19, (float) Math.pow(x, 2));
            put(item, 20, (float) (n > 0 ? wide * 0.5 : Math.rint(y)));
            put(item, 21, (float) ((byte) n / 3.0));
            put(item, 22, (float) Math.sqrt((int) n % 100_000));
            put(item, 23, (long) (int) Math.sqrt((int) n));
            put(item, 24, (long) (int) Math.floor(Math.sqrt(x)));
            put(item, 25, toRadians(x));
            put(item, 26, toDegrees(x));
            double greatest = x;
            for (int k = 0; k < (n & 3); k++) {
                greatest = Math.max(-greatest, k == 1 ? y : z);
            }
            put(item, 27, (float) (greatest + y));
        }
    }

    /** Doubles that are only moved, compared and converted. */
    static final class Carried extends Sweep {
        double threshold = 0.3;

        Carried(Operands in) {
            super(in);
        }

        static double deepest(double value, int depth) {
            return depth == 0 ? value : -deepest(value, depth - 1);
        }

        @Override
        void compute(int item, float x, float y, float z, double d, long n) {
            put(item, 0, (float) d);
            put(item, 1, (long) d);
            put(item, 2, (long) (int) d);
            put(item, 3, (double) n);
            put(item, 4, (float) (double) n);
            put(item, 5, (int) n / 4.0);
            put(item, 6, (float) ((int) n * 0.5));
            put(item, 7, x < d);
            put(item, 8, x == d);
            put(item, 9, x > threshold);
            put(item, 10, n >= d);
            put(item, 11, Math.min(d, x));
            put(item, 12, Math.max(d, y));
            put(item, 13, Math.copySign(-Math.abs(d), threshold));
            put(item, 14, n > 0 ? d : x);
            put(item, 15, (long) Double.compare(d, x));
            put(item, 16, Math.nextAfter(x, d));
            put(item, 17, deepest(d, (int) n & 3));
            put(item, 18, Builtins.randomDouble(7, n));
            put(item, 19, new Random(n).nextDouble() < threshold);
            double[] own = {d, x, 0.1};
            put(item, 20, own[(int) n & 1]);
            put(item, 21, scalb((double) n, (int) n % 1200));
        }
    }

    @FastMath
    static final class Fast {
        static void compute(float[] out, int i) {
            float x = i * 0.01f + 0.01f;
            out[4 * i] = (float) Math.exp(-x);
            out[4 * i + 1] = (float) Math.pow(x, 2.2);
            out[4 * i + 2] = (float) Math.abs(Math.sin(x));
            out[4 * i + 3] = (float) Math.atan2(i, x) + (float) Math.log10(x);
        }

        static void check() {
            float[] expected = new float[400];
            float[] actual = new float[400];
            Parallel.forEach(100, i -> compute(actual, i));
            for (int i = 0; i < 100; i++) {
                compute(expected, i);
            }
            assertClose(expected, actual, 1e-5, "fast maths");
        }
    }

    public static void main(String[] arguments) {
        Pose.adopt();
        Operands in = new Operands(Integer.parseInt(arguments[0]));
        new Narrowed(in).assertSameAsJvm();
        new Carried(in).assertSameAsJvm();
        Fast.check();
    }
}
