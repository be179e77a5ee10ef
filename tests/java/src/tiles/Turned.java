package tiles;

import static tiles.Programs.comparePlane;
import static tiles.Programs.floats;

/** Accesses that run along dimension 1. */
final class Turned {
    static final int KERNELS = 4;

    private Turned() {
    }

    public static void main(String[] arguments) {
        int width = 139 + arguments.length;
        int height = 70 + arguments.length;
        float[] in = floats(width * height);
        comparePlane("a store", width, height,
            out -> (x, y) -> out[x * height + y] = in[y * width + x]);
        comparePlane("a load", width, height,
            out -> (x, y) -> out[y * width + x] += in[x * height + y]);
        comparePlane("under a condition", width, height, out -> (x, y) -> {
            if (x > 0 && in[y * width + x] > 0) {
                out[x * height + y] = in[y * width + x - 1] + in[(x - 1) * height + y];
            }
        });
        comparePlane("rows first", width, height, out -> (row, column) -> {
            for (int k = 0; k < 3; k++) {
                out[row * height + column] += in[row * height + Math.min(column + k, height - 1)];
            }
        });
    }
}
