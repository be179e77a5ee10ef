package language.memory;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Barriers under a condition that a whole group shares, which PoCL would miscompile. */
class ConditionalBarrierTest {
    private static final int GROUP = 8;

    /** The condition reads local memory, so the kernel gets no lanes and keeps its barriers. */
    static final class ConditionalBarriers extends Kernel {
        final int[] in = new Random(1).ints(64, 0, 5).toArray();
        final int[] out = new int[in.length];
        @Local final int[] shared = new int[GROUP];

        @Override
        public void run() {
            int local = getLocalId();
            int i = getGlobalId();
            shared[local] = in[i];
            localBarrier();
            if (shared[0] < 3) {
                localBarrier();
                shared[local] = i;
                localBarrier();
                if (shared[GROUP - 1 - local] > 20) {
                    out[i] = 5;
                }
            }
            if (in[i] > 1) {
                out[i] += i;
            }
        }

        int expected(int i) {
            int first = i - i % GROUP;
            int opposite = first + GROUP - 1 - i % GROUP;
            return (in[first] < 3 && opposite > 20 ? 5 : 0) + (in[i] > 1 ? i : 0);
        }
    }

    @Test
    void workItemsGoTheirOwnWaysAfterAConditionalBarrier() {
        ConditionalBarriers kernel = new ConditionalBarriers();
        int count = kernel.in.length;
        assertOnDevice(kernel.execute(Range.create(count, GROUP)));
        assertExact(IntStream.range(0, count).map(kernel::expected).toArray(), kernel.out, "out");
    }

    /** Its strings bring loops with checks, which leave their scopes by goto. */
    static final class Parsing extends Kernel {
        final String[] words = IntStream.range(0, 2 * GROUP)
                .mapToObj(i -> i % 2 == 0 ? "Aa" : "\u732b")
                .toArray(String[]::new);
        final int[] in = new int[words.length];
        final int[] out = new int[words.length];
        @Local final int[] shared = new int[GROUP];

        @Override
        public void run() {
            int i = getGlobalId();
            int local = getLocalId();
            String word = words[i];
            localBarrier();
            shared[local] = Integer.parseInt("" + in[i]);
            localBarrier();
            int sum = shared[(local + 4) % getLocalSize()];
            localBarrier();
            shared[local] = switch (words[i]) {
                case "Aa" -> -i;
                case "BB", "" -> 2;
                case "\u732b", "kitten" -> in[15 - i];
                default -> 4;
            };
            localBarrier();
            sum += shared[(local + 3) % getLocalSize()];
            if (in[i] == 7) {
                throw new IllegalStateException();
            }
            if (shared[1] > shared[0]) {
                localBarrier();
            }
            out[i] = sum + word.hashCode();
        }
    }

    @Test
    void oneWorkItemThrowsBetweenBarriers() {
        Parsing kernel = new Parsing();
        Range range = Range.create(2 * GROUP, GROUP);
        assertOnDevice(kernel.execute(range));
        kernel.in[5] = 7;
        assertInstanceOf(IllegalStateException.class,
                assertThrows(AparapiKernelFailedException.class, () -> kernel.execute(range))
                        .getCause());
    }

    /** What is left of the recursion is a small function with a cycle that has two entries. */
    static final class Recursing extends Kernel {
        final int[] in = new Random(2).ints(2 * GROUP, 0, 9).toArray();
        final int[] out = new int[in.length];
        @Local final int[] shared = new int[GROUP];

        static int leaves(int size) {
            return size <= 0 ? 1
                    : (size == 3 ? 1 : leaves(size / 2)) + 3 * (size == 5 ? 2 : leaves(size - 3));
        }

        @Override
        public void run() {
            int i = getGlobalId();
            shared[getLocalId()] = in[i];
            localBarrier();
            if (shared[0] < 100) {
                localBarrier();
                out[i] = leaves(in[i]);
            }
        }
    }

    @Test
    void aRecursionFollowsABarrier() {
        Recursing kernel = new Recursing();
        assertOnDevice(kernel.execute(Range.create(kernel.in.length, GROUP)));
        assertExact(IntStream.of(kernel.in).map(Recursing::leaves).toArray(), kernel.out, "out");
    }
}
