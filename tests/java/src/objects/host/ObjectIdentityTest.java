package objects.host;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A write through one reference shows through its aliases, and == compares identity. */
class ObjectIdentityTest {
    static final class Cell {
        int value;
    }

    static int alias(int n) {
        Cell left = new Cell(), right = new Cell();
        Cell chosen = n % 2 == 0 ? left : right;
        Cell other = n % 3 == 0 ? left : right;
        chosen.value = n;
        other.value += 100;
        return left.value * 1000 + right.value + (chosen == other ? 1_000_000 : 0);
    }

    @Test
    void objectIdentity() {
        int[] out = new int[12];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = alias(getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(alias(i), out[i], "out " + i);
        }
    }
}
