package workloads;

import static workloads.Data.RANDOM;
import static workloads.Data.onCores;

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
            int differing = 0; // rounding moves a few points on the set's border
            for (int k = 0; k < 2000; k++) {
                int i = RANDOM.nextInt(n);
                if (kernel.escape(i) != kernel.counts[i]) {
                    differing++;
                }
            }
            if (differing > 20) {
                throw new AssertionError(differing + " of 2000 points differ");
            }
        };
        Runnable stream = onCores(n, i -> kernel.counts[i] = kernel.escape(i));
        return new Job(kernel, () -> kernel.execute(Range.create(n)), stream, check);
    }
}
