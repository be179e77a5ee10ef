package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Operands are evaluated left to right, so a value read earlier survives a later write. */
class EvaluationOrderTest {
    static int bump(int[] cells, int at) {
        cells[at] = cells[at] * 2 + 1;
        return cells[at];
    }

    static int combine(int a, int b, int c) {
        return a * 10_000 + b * 100 + c;
    }

    static void evaluate(int[] cells, int[] out, int i) {
        out[4 * i] = cells[i] - bump(cells, i) * 100 + cells[i];
        out[4 * i + 1] = combine(bump(cells, i), cells[i], bump(cells, i));
        cells[i] += bump(cells, i);
        int n = i;
        out[4 * i + 2] = n++ * 100 + n++ * 10 + n;
        out[4 * i + 3] = n + (n = 7) * n;
    }

    @Test
    void evaluationOrder() {
        int[] cells = IntStream.range(0, 16).toArray(), expectedCells = cells.clone();
        int[] out = new int[64], expected = new int[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                evaluate(cells, out, getGlobalId());
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            evaluate(expectedCells, expected, i);
        }
        assertExact(expected, out, "out");
        assertExact(expectedCells, cells, "cells");
    }
}
