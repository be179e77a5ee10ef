package workloads;

import static common.Data.RANDOM;
import static common.Data.onCores;
import static common.Harness.check;

import com.aparapi.Kernel;
import com.aparapi.Range;

/** A loop whose length differs between neighbouring work-items. */
final class Mandelbrot extends Kernel {
    final int side;
    final int[] counts;

    Mandelbrot(int side) {
        this.side = side;
        counts = new int[side * side];
    }

    int escape(int i) {
        float cx = 3f * (i % side) / side - 2, cy = 3f * (i / side) / side - 1.5f, x = 0, y = 0;
        int count = 0;
        while (count < 256 && x * x + y * y < 4) {
            float next = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = next;
            count++;
        }
        return count;
    }

    @Override
    public void run() {
        int i = getGlobalId();
        counts[i] = escape(i);
    }

    static Job mandelbrot(boolean large) {
        int side = large ? 8192 : 1024, n = side * side;
        Mandelbrot kernel = new Mandelbrot(side);
        Runnable check = () -> {
            // Rounding moves a few points on the set's border.
            long differing = RANDOM.ints(2000, 0, n)
                    .filter(i -> kernel.escape(i) != kernel.counts[i]).count();
            check(differing <= 20, differing + " of 2000 points");
        };
        Runnable stream = onCores(n, i -> kernel.counts[i] = kernel.escape(i));
        return new Job(kernel, () -> kernel.execute(Range.create(n)), stream, check);
    }
}
