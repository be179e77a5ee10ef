package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Labelled break and continue leave the right loop or block. */
class LabelledJumpsTest {
    static int search(int n) {
        int steps = 0;
        rows:
        for (int row = 0; row < 8; row++) {
            columns:
            for (int column = 0; column < 8; column++) {
                for (int depth = 0; depth < 4; depth++) {
                    steps++;
                    if (row * column + depth == n) {
                        break rows;
                    }
                    if ((n + column + depth) % 7 == 0) {
                        continue rows;
                    }
                    if ((n ^ depth) % 5 == 0) {
                        continue columns;
                    }
                    if (depth > row) {
                        break;
                    }
                }
                steps += 100;
            }
            steps += 10_000;
        }
        adjust: {
            if (steps % 2 == 0) {
                break adjust;
            }
            steps = -steps;
        }
        return steps;
    }

    @Test
    void labelledJumps() {
        int[] out = new int[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = search(getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(search(i), out[i], "search " + i);
        }
    }
}
