package language.memory;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each pass knows its number and sees everything that the pass before it wrote. */
class PassesSeeEarlierPassesTest {
    static void step(int[] cells, int pass, int i) {
        int from = pass % 2 * 64, to = 64 - from;
        cells[to + i] = cells[from + (i + 17) % 64] * 3 + cells[from + 63 - i] + pass;
    }

    @Test
    void passesSeeEarlierPasses() {
        int[] cells = IntStream.range(0, 128).toArray(), expected = cells.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                step(cells, getPassId(), getGlobalId());
            }
        };
        kernel.execute(64, 7);
        assertOnDevice(kernel);
        for (int pass = 0; pass < 7; pass++) {
            for (int i = 0; i < 64; i++) {
                step(expected, pass, i);
            }
        }
        assertExact(expected, cells, "cells");
    }
}
