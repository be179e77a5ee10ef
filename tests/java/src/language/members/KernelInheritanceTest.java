package language.members;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * An inherited run reaches overrides, super calls reach the parent, and a hidden field stays
 * distinct.
 */
class KernelInheritanceTest {
    abstract static class Base extends Kernel {
        final int[] out = new int[16];
        int offset = 1000;

        abstract int source(int i);

        int transform(int n) {
            return n + offset;
        }

        @Override
        public void run() {
            out[getGlobalId()] = transform(source(getGlobalId()));
        }
    }

    static class Middle extends Base {
        @Override
        int source(int i) {
            return i;
        }

        @Override
        int transform(int n) {
            return 2 * super.transform(n);
        }
    }

    static final class Leaf extends Middle {
        int offset = 7;

        @Override
        int source(int i) {
            return super.source(i) * i;
        }

        @Override
        int transform(int n) {
            return super.transform(n) + offset;
        }
    }

    @Test
    void kernelInheritance() {
        Base middle = new Middle(), leaf = new Leaf();
        assertOnDevice(middle.execute(16));
        assertOnDevice(leaf.execute(16));
        for (int i = 0; i < 16; i++) {
            assertExact(2 * (i + 1000), middle.out[i], "middle " + i);
            assertExact(2 * (i * i + 1000) + 7, leaf.out[i], "leaf " + i);
        }
    }
}
