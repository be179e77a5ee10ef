package objects.calls;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Generic classes and methods work at several types, through their bridge methods and casts. */
class GenericMethodsTest {
    record Both<A, B>(A first, B second) {
        Both<B, A> swapped() {
            return new Both<>(second, first);
        }
    }

    record Priority(int level) implements Comparable<Priority> {
        @Override
        public int compareTo(Priority other) {
            return Integer.compare(other.level, level);
        }
    }

    static <T extends Comparable<T>> T larger(T a, T b) {
        return a.compareTo(b) >= 0 ? a : b;
    }

    static int compute(int n) {
        Both<Integer, Priority> both =
                new Both<>(larger(n, 5), larger(new Priority(n), new Priority(9)));
        return both.swapped().first().level() * 100 + both.first();
    }

    @Test
    void genericMethods() {
        int[] out = new int[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = compute(getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(compute(i), out[i], "out " + i);
        }
    }
}
