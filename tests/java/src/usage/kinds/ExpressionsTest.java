package usage.kinds;

import org.junit.jupiter.api.Test;
import support.Computation;

/** Statements that a translator which matches patterns of bytecode gets wrong. */
@SuppressWarnings("lossy-conversions")
class ExpressionsTest {
    interface Scaled {
        int SCALE = Integer.parseInt("7");

        default long scaled(long value) {
            return value * SCALE + offset();
        }

        int offset();
    }

    abstract static class Base extends Computation implements Scaled {
        private final int kernel = 3;
        protected int half = 5;

        @Override
        protected long compute(int item) {
            return scaled(item) + this.kernel + half;
        }

        /** These are OpenCL's names too. */
        int dot(int global, int local) {
            return global - local;
        }

        float dot(float constant, float uint) {
            return constant / uint;
        }

        static long main(long restrict) {
            return ~restrict;
        }
    }

    static final class Tangle extends Base {
        private final int kernel = 4;
        int half = 6;
        int größe = -129;
        int $ = 9;

        @Override
        public int offset() {
            return half * super.half + kernel + größe + $;
        }

        @Override
        protected long compute(int item) {
            return super.compute(item) + dot(item, 2) + (long) dot(item, 0f) + main(item)
                    + 31 * assignments(item) + 961 * loops(item) + constants(item);
        }

        private long assignments(int item) {
            long[] wide = {item, 2, 3};
            byte[] tiny = {(byte) (item * 37), -128};
            int i = 0;
            int a;
            long b = wide[i++] = wide[i++] += a = tiny[0] >>>= 1;
            wide[i--] <<= tiny[i]-- + i++;
            boolean both;
            if ((both = a > 0 & --a > 3) || (a -= 40_000) < -40_020 == both) {
                b ^= a++ - --a * (both ? i += 200 : (i -= 200) < 0 ? -i : i);
            }
            char letter = (char) tiny[0];
            letter *= 1.5;
            return b + wide[0] * wide[1] + wide[2] + tiny[1] + letter + i + (tiny[0] & 0xFF) - 200;
        }

        private int loops(int item) {
            int n = item;
            while (n-- > 0 && (n & 3) != 0) {
                continue;
            }
            search:
            for (int i = -3, j = 200; ; i++, j -= 129) {
                do {
                    switch (i + item % 3) {
                        case -2:
                            continue search;
                        case 0:
                            n += j;
                            break;
                        case 4:
                            break search;
                        default:
                            if (j < -300) {
                                continue;
                            }
                            n ^= i;
                    }
                    n++;
                } while (n % 5 == 1 && i < 0);
            }
            return n;
        }

        private long constants(int item) {
            double[] edges = {Double.NaN, -Double.MAX_VALUE, Double.MIN_VALUE, Float.MAX_VALUE,
                Double.NEGATIVE_INFINITY, -0.0, 1e-7, 0.1f};
            double edge = edges[item % edges.length];
            return Double.doubleToLongBits(Math.min(edge, 0.0)) + Math.round(edge)
                    + Math.floorMod(Long.MIN_VALUE, item + 1L) + (item * 0x9E3779B9L >>> 32)
                    + Math.abs(Integer.MIN_VALUE + item) / -7 + (long) Math.signum(edge);
        }
    }

    @Test
    void tangledCodeWithClashingNames() {
        new Tangle().assertSameAsJvm(64);
    }
}
