package workloads;

import static common.Data.RANDOM;
import static common.Data.onCores;
import static common.Data.sample;
import static common.Harness.check;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.stream.IntStream;

/**
 * The game of life. Generations alternate between the first two thirds of {@code cells}; the last
 * third is the start state.
 */
final class Life extends Kernel {
    final int side, passes;
    final byte[] cells;

    Life(int side, int passes) {
        this.side = side;
        this.passes = passes;
        cells = new byte[3 * side * side];
    }

    byte next(int from, int i) {
        int x = i % side, y = i / side, neighbours = 0;
        for (int dy = side - 1; dy <= side + 1; dy++) {
            for (int dx = side - 1; dx <= side + 1; dx++) {
                neighbours += cells[from + (y + dy) % side * side + (x + dx) % side];
            }
        }
        return neighbours == 3 ? 1 : neighbours == 4 ? cells[from + i] : 0;
    }

    @Override
    public void run() {
        int i = getGlobalId(), area = side * side, pass = getPassId();
        cells[pass % 2 * area + i] = next(pass == 0 ? 2 * area : (pass - 1) % 2 * area, i);
    }

    static Job life(boolean large) {
        int side = large ? 2048 : 512, area = side * side, passes = large ? 200 : 20;
        Life kernel = new Life(side, passes);
        for (int i = 0; i < area; i++) {
            kernel.cells[2 * area + i] = (byte) RANDOM.nextInt(2);
        }
        kernel.setExplicit(true);
        kernel.put(kernel.cells);
        Runnable check = () -> {
            kernel.get(kernel.cells);
            sample(area, 0, i -> kernel.next(0, i), i -> kernel.cells[area + i]);
            check(IntStream.range(area, 2 * area).anyMatch(i -> kernel.cells[i] != 0), "the cells");
        };
        Runnable stream = () -> {
            for (int pass = 0; pass < passes; pass++) {
                int to = pass % 2 * area;
                int from = pass == 0 ? 2 * area : area - to;
                onCores(area, i -> kernel.cells[to + i] = kernel.next(from, i)).run();
            }
        };
        return new Job(kernel, () -> kernel.execute(Range.create(area), passes), stream, check);
    }
}
