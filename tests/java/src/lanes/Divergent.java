package lanes;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import support.Computation;

/** Kernels whose neighbouring work-items go different ways. Each checks itself. */
final class Divergent {
    static final int KERNELS = 6;

    private Divergent() {
    }

    static final class Jumps extends Computation {
        int rounds = 9;

        int search(int item) {
            int found = 0;
            outer:
            for (int i = 0; i < rounds; i++) {
                for (int j = item % 5; j < rounds; j++) {
                    switch ((item * 7 + i * j) % 11) {
                        case 0:
                            continue outer;
                        case 1:
                            return -found - i;
                        case 2:
                        case 9:
                            found += j;
                            break;
                        case 3:
                            break outer;
                        default:
                            found = 3 * found + i;
                    }
                }
                found ^= i;
            }
            return found;
        }

        @Override
        protected long compute(int item) {
            int[] own = new int[7];
            for (int k = 0; k < item % 13; k++) {
                own[(item + k * k) % 7] += k;
            }
            try {
                return search(item) * 1000L + own[item % 9];
            } catch (ArrayIndexOutOfBoundsException beyond) {
                return search(item + 1);
            }
        }
    }

    /** The lanes that skip a step hold a zero divisor, or an index far outside the process. */
    static final class IdleLanes extends Computation {
        final int[] divisors = new Random(1).ints(1003, -2, 3).toArray();
        final int[] places = new Random(2).ints(1003, 0, 1003).toArray();
        final byte[] bytes = new byte[1003];

        IdleLanes() {
            new Random(3).nextBytes(bytes);
            for (int i = 0; i < places.length; i++) {
                places[i] = divisors[i] == 0 ? Integer.MAX_VALUE - i : places[i];
            }
        }

        @Override
        protected long compute(int item) {
            int divisor = divisors[item];
            long result = item >= 15 ? bytes[item - 15] + places[item - 15] : 0;
            if (divisor != 0) {
                result += Integer.MIN_VALUE / divisor + item % divisor + Long.MIN_VALUE / divisor
                        + Integer.divideUnsigned(item, divisor) + bytes[places[item]];
            }
            return item < 0 ? result / divisors[0] : result;
        }
    }

    /** Stores under a mask, side by side and scattered, wide and narrow. */
    static final class Stores extends Kernel {
        final int[] chosen = new Random(4).ints(37 * 5 * 3, 0, 2).toArray();
        final double[] wide = new double[chosen.length];
        final short[] narrow = new short[chosen.length];
        final int[] mirrored = new int[chosen.length];
        final int[] count = new int[1];

        void store(int i) {
            if (chosen[i] == 1) {
                wide[i] = i / 3.0;
                narrow[i] = (short) (i * 1000);
                mirrored[chosen.length - 1 - i] = i + 1;
                atomicAdd(count, 0, i);
            }
        }

        @Override
        public void run() {
            store((getGlobalId(2) * 5 + getGlobalId(1)) * 37 + getGlobalId(0));
        }

        void check() {
            Stores expected = new Stores();
            IntStream.range(0, chosen.length).forEach(expected::store);
            assertOnDevice(execute(Range.create3D(37, 5, 3)));
            assertExact(new Object[] {expected.wide, expected.narrow, expected.mirrored},
                    new Object[] {wide, narrow, mirrored}, "arrays");
            assertExact(expected.count, count, "count");
        }
    }

    /** One work-item fails, in a later round of a loop than its neighbours leave it. */
    static final class OneFails extends Kernel {
        final int[] rounds = new Random(5).ints(500, 0, 4).toArray();
        final int[] table = {1, 2, 3, 4, 5};
        final int[] out = new int[500];

        @Override
        public void run() {
            int i = getGlobalId();
            int sum = 1;
            for (int k = 0; k < rounds[i]; k++) {
                sum += table[k + k * k / 16 * i];
            }
            out[i] = sum;
        }

        void check() {
            rounds[331] = 5;
            assertExact("Index 335 out of bounds for length 5",
                    assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> execute(500))
                            .getMessage(), "message");
            assertOnDevice(this);
            for (int i = 0; i < out.length; i++) {
                int right = i == 331 ? 0 : 1 + rounds[i] * (rounds[i] + 1) / 2;
                assertExact(out[i] == 0 ? 0 : right, out[i], "out[" + i + "]");
            }
        }
    }

    /** A product in tiles whose rows do not fill a vector, with values that cross barriers. */
    static final class Tiles extends Kernel {
        static final int TILE = 6;
        static final int SIDE = 4 * TILE;
        final int[] a = new Random(6).ints(SIDE * SIDE, -9, 9).toArray();
        final int[] c = new int[SIDE * SIDE];
        @Local final int[] left = new int[TILE * TILE];
        @Local final int[] right = new int[TILE * TILE];
        int tiles = 4;

        @Override
        public void run() {
            int x = getLocalId(0);
            int y = getLocalId(1);
            boolean negated = a[getGlobalId(0)] < 0;
            int[] sums = new int[2];
            for (int tile = 0; tile < tiles; tile++) {
                left[y * TILE + x] = a[getGlobalId(1) * SIDE + tile * TILE + x];
                right[y * TILE + x] = a[(tile * TILE + y) * SIDE + getGlobalId(0)];
                localBarrier();
                for (int k = 0; k < getLocalSize(0); k++) {
                    sums[k + x & 1] += left[y * TILE + k] * right[k * TILE + x];
                }
                localBarrier();
            }
            int sum = sums[0] + sums[1];
            c[(getGroupId(1) * TILE + y) * SIDE + getGlobalId(0)] = negated ? -sum : sum;
        }

        void check() {
            assertOnDevice(execute(Range.create2D(SIDE, SIDE, TILE, TILE)));
            assertExact(IntStream.range(0, c.length).map(i -> (a[i % SIDE] < 0 ? -1 : 1)
                    * IntStream.range(0, SIDE)
                            .map(k -> a[i / SIDE * SIDE + k] * a[k * SIDE + i % SIDE]).sum())
                    .toArray(), c, "c");
        }
    }

    /** Each vector of a group reads another value from one address, and must keep it. */
    static final class Sightings extends Kernel {
        final AtomicInteger counter = new AtomicInteger();
        final int[] before = new int[128];
        final int[] after = new int[128];

        @Override
        public void run() {
            counter.incrementAndGet();
            int seen = counter.get();
            before[getGlobalId()] = seen;
            localBarrier();
            after[getGlobalId()] = seen;
        }

        void check() {
            assertOnDevice(execute(Range.create(128, 64)));
            assertExact(128, IntStream.of(before).max().getAsInt(), "the last count");
            assertExact(before, after, "after");
        }
    }

    public static void main(String[] arguments) {
        new Sightings().check();
        new Jumps().assertSameAsJvm(1024);
        new IdleLanes().assertSameAsJvm(1003);
        new Stores().check();
        new OneFails().check();
        new Tiles().check();
    }
}
