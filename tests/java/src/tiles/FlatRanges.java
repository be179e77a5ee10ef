package tiles;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;
import static tiles.Programs.compare;
import static tiles.Programs.floats;

import com.aparapi.Kernel;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.stream.IntStream;

/** Kernels that divide their id into a row and a column. Each announces and checks itself. */
final class FlatRanges {
    private FlatRanges() {
    }

    static final class Numbering extends Kernel {
        final int width;
        final int[] in, out;

        Numbering(int width, int count) {
            this.width = width;
            in = new int[count];
            out = new int[count];
        }

        int number(int id, int size) {
            int row = id / width;
            return in[in[id]] + 1000 * row + 7 * (id - row * width) + id + size;
        }

        @Override
        public void run() {
            int id = getGlobalId();
            out[id] = number(id, getGlobalSize() * getGlobalSize(1) + getGlobalId(1));
        }

        void check(String name) {
            System.err.println("Running " + name);
            assertOnDevice(execute(out.length));
            assertExact(IntStream.range(0, out.length).map(id -> number(id, out.length)).toArray(),
                    out, name);
        }
    }

    private static void products(int width, int height, int n) {
        float[] a = floats(height * n);
        float[] b = floats(n * width);
        System.err.println("Running a product");
        compare("a product", width * height, width * height, out -> i -> {
            for (int k = 0; k < n; k++) {
                out[i] += a[i / width * n + k] * b[k * width + i % width];
            }
        });
        System.err.println("Running a transpose");
        compare("a transpose", 32 * height, 32 * height,
            out -> i -> out[i] = b[(i & 31) * height + (i >> 5)]);
        System.err.println("Running an exit");
        compare("an exit", width * height, width * height, out -> i -> out[i] += i / width
                + (i % width == 9 && i > width ? Thread.currentThread().getPriority() / 99 : 3));
    }

    private static void faults(int width) {
        Numbering kernel = new Numbering(width, 40 * width);
        kernel.in[4321] = -1;
        try {
            kernel.execute(kernel.out.length);
        } catch (AparapiKernelFailedException e) {
            System.err.println(e.getMessage());
        }
    }

    public static void main(String[] arguments) {
        int width = 139 + arguments.length;
        products(width, 70 + arguments.length, 53 + arguments.length);
        new Numbering(width, 40 * width).check("whole rows");
        new Numbering(width, 40 * width + 1).check("a ragged range");
        Numbering large = new Numbering(width, 20_000 * width);
        ((OpenCLDevice) large.getTargetDevice()).setSharedMemory(false);
        large.check("slices");
        faults(width);
    }
}
