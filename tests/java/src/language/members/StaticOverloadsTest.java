package language.members;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Static methods in other classes are told apart by their class and their parameter types. */
class StaticOverloadsTest {
    static final class Metric {
        static int size(int n) {
            return n + 1;
        }
        static int size(long n) {
            return (int) (n >> 32) + 2;
        }
        static int size(float n) {
            return (int) (n * 4);
        }
        static int size(int a, int b) {
            return size(a) * size((long) b << 32);
        }
    }

    static final class Imperial {
        static int size(int n) {
            return 12 * Metric.size(n);
        }
    }

    static int total(int n) {
        return Metric.size(n) + Metric.size((long) n) + Metric.size(n / 2f) + Metric.size(n, 3)
                + Imperial.size(n);
    }

    @Test
    void staticOverloads() {
        int[] out = new int[32];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = total(getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(total(i), out[i], "out " + i);
        }
    }
}
