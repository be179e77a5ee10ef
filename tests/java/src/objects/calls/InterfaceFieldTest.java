package objects.calls;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * A call on an interface field reaches its current implementation and the interface's default
 * methods.
 */
class InterfaceFieldTest {
    interface Filter {
        int apply(int n);

        default int twice(int n) {
            return apply(apply(n));
        }
    }

    record Offset(int amount) implements Filter {
        @Override
        public int apply(int n) {
            return n + amount;
        }
    }

    static final class Square implements Filter {
        @Override
        public int apply(int n) {
            return n * n;
        }
    }

    static final class Filtering extends Kernel {
        Filter filter;
        final int[] out = new int[16];

        @Override
        public void run() {
            out[getGlobalId()] = filter.twice(getGlobalId());
        }
    }

    @Test
    void interfaceField() {
        Filtering kernel = new Filtering();
        for (Filter filter : new Filter[] {new Offset(3), new Square(), new Offset(-8)}) {
            kernel.filter = filter;
            kernel.execute(16);
            assertOnDevice(kernel);
            for (int i = 0; i < 16; i++) {
                assertExact(filter.twice(i), kernel.out[i], "out " + i);
            }
        }
    }
}
