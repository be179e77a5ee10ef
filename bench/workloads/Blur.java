package workloads;

import static common.Data.floats;
import static common.Data.onCores;
import static common.Data.sample;

import com.aparapi.Kernel;
import com.aparapi.Range;

/** A convolution whose indices are clamped at the edges. */
final class Blur extends Kernel {
    final int side, radius;
    final float[] image, weights, blurred;

    Blur(int side, int radius) {
        this.side = side;
        this.radius = radius;
        image = floats(side * side);
        weights = floats((2 * radius + 1) * (2 * radius + 1));
        blurred = new float[side * side];
    }

    float at(int x, int y) {
        float sum = 0;
        for (int dy = -radius; dy <= radius; dy++) {
            for (int dx = -radius; dx <= radius; dx++) {
                int column = min(max(x + dx, 0), side - 1), row = min(max(y + dy, 0), side - 1);
                sum += image[row * side + column]
                        * weights[(dy + radius) * (2 * radius + 1) + dx + radius];
            }
        }
        return sum;
    }

    @Override
    public void run() {
        int x = getGlobalId(0), y = getGlobalId(1);
        blurred[y * side + x] = at(x, y);
    }

    static Job blur(boolean large) {
        int side = large ? 8192 : 1024;
        Blur kernel = new Blur(side, 2);
        Range range = Range.create2D(side, side);
        Runnable check = () -> sample(
                side * side, 1e-4, i -> kernel.at(i % side, i / side), i -> kernel.blurred[i]);
        Runnable stream = onCores(side * side, i ->
                kernel.blurred[i] = kernel.at(i % side, i / side));
        return new Job(kernel, () -> kernel.execute(range), stream, check);
    }
}
