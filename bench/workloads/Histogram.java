package workloads;

import static common.Data.bytes;
import static common.Harness.check;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Counts bytes with atomic additions. */
final class Histogram extends Kernel {
    final byte[] data;
    final int[] bins = new int[256];

    Histogram(byte[] data) {
        this.data = data;
    }

    void count(int[] into, int i) {
        into[data[i] & 255]++;
    }

    @Override
    public void run() {
        atomicAdd(bins, data[getGlobalId()] & 255, 1);
    }

    static Job histogram(boolean large) {
        byte[] data = bytes(large ? 1 << 26 : 1 << 21);
        int[] expected = new int[256];
        for (byte value : data) {
            expected[value & 255]++;
        }
        Histogram kernel = new Histogram(data);
        Runnable call = () -> {
            Arrays.fill(kernel.bins, 0);
            kernel.execute(Range.create(data.length));
        };
        Runnable check = () -> check(Arrays.equals(expected, kernel.bins), "the bins");
        Runnable stream = () -> {
            int[] bins = IntStream.range(0, data.length).parallel().collect(() -> new int[256],
                    kernel::count, (all, part) -> Arrays.setAll(all, i -> all[i] + part[i]));
            System.arraycopy(bins, 0, kernel.bins, 0, bins.length);
        };
        return new Job(kernel, call, stream, check);
    }
}
