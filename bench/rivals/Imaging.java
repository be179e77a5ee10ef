package rivals;

import static common.Data.floats;
import static common.Data.sample;

import bc2cl.Scope;
import com.aparapi.Kernel;
import java.util.Arrays;

/** Loops from imaging. */
final class Imaging {
    private Imaging() {
    }

    /** A filter of 7 by 7, at each place where all of it lies on the image. */
    static double convolution(Way way) {
        int width = way.size(6007, 1201), height = way.size(4001, 801), side = 7;
        int outWidth = width - side + 1, outHeight = height - side + 1;
        float[] image = floats(width * height), out = new float[outWidth * outHeight];
        float[] filter = floats(side * side);
        double millis = way.time(Scope.keep(image, filter, out),
            () -> way.forEach(outWidth, outHeight,
                (x, y) -> out[y * outWidth + x] = filtered(image, width, filter, side, x, y)));
        sample(out.length, 0, i -> filtered(image, width, filter, side, i % outWidth, i / outWidth),
            i -> out[i]);
        return millis;
    }

    private static float filtered(
            float[] image, int width, float[] filter, int side, int x, int y) {
        float sum = 0;
        for (int down = 0; down < side; down++) {
            for (int across = 0; across < side; across++) {
                sum += image[(y + down) * width + x + across] * filter[down * side + across];
            }
        }
        return sum;
    }

    /** The mean of a window that slides along each row. Beyond the edges, pixels are black. */
    private static final class BoxFilter extends Kernel {
        final int radius;
        final float[][] image, blurred;

        BoxFilter(int width, int height, int radius) {
            this.radius = radius;
            image = new float[height][];
            Arrays.parallelSetAll(image, y -> floats(width));
            blurred = new float[height][width];
        }

        void blur(float[] in, float[] out) {
            float sum = 0;
            for (int x = 0; x < radius; x++) {
                sum += in[x];
            }
            for (int x = 0; x < in.length; x++) {
                if (x + radius < in.length) {
                    sum += in[x + radius];
                }
                out[x] = sum / (2 * radius + 1);
                if (x >= radius) {
                    sum -= in[x - radius];
                }
            }
        }

        void blurRow(int y) {
            blur(image[y], blurred[y]);
        }

        @Override
        public void run() {
            blurRow(getGlobalId());
        }
    }

    static double boxFilter(Way way) {
        int width = way.size(6007, 2003), height = way.size(8009, 1501);
        BoxFilter kernel = new BoxFilter(width, height, 12);
        double millis = way.time(Scope.keep(kernel.image, kernel.blurred),
            () -> way.execute(kernel, height, kernel::blurRow));
        float[] expected = new float[width];
        sample(width * height, 0, i -> {
            kernel.blur(kernel.image[i / width], expected);
            return expected[i % width];
        }, i -> kernel.blurred[i / width][i % width]);
        kernel.dispose();
        return millis;
    }
}
