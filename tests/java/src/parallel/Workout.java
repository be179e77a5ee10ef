package parallel;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Kernels that can run in pieces, for a JVM with little device memory or with several devices. */
final class Workout {
    static final int WIDTH = 1001;
    static final int HEIGHT = 700;
    static final int COUNT = WIDTH * HEIGHT;

    private final int[] a = IntStream.range(0, COUNT).map(i -> i * 31 ^ i >> 3).toArray();
    private final int[] b = new int[COUNT];

    /** The arguments are the names of methods, after "shared" or "copies". */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        for (OpenCLDevice device : OpenCLDevice.listDevices(null)) {
            device.setSharedMemory(arguments[0].equals("shared"));
        }
        for (int i = 1; i < arguments.length; i++) {
            System.err.println("== " + arguments[i]);
            Workout.class.getDeclaredMethod(arguments[i]).invoke(new Workout());
        }
    }

    void map() {
        int[] table = IntStream.range(0, 20_000).map(i -> i * i).toArray();
        for (int round = 0; round < 12; round++) {
            int shift = round;
            Parallel.forEach(COUNT, i -> b[i] = table[a[i] & 0x3fff] + shift);
            assertExact(Arrays.stream(a).map(v -> table[v & 0x3fff] + shift).toArray(), b, "b");
        }
    }

    void stencil() {
        int[] expected = new int[COUNT];
        for (int i = WIDTH; i < COUNT - WIDTH; i++) {
            expected[i] = a[i - WIDTH] - a[i + WIDTH];
        }
        Parallel.forEach(WIDTH, HEIGHT, (x, y) -> {
            if (y > 0 && y < HEIGHT - 1) {
                b[y * WIDTH + x] = a[(y - 1) * WIDTH + x] - a[(y + 1) * WIDTH + x];
            }
        });
        assertExact(expected, b, "b");
    }

    void rows() {
        long[][] rows = new long[HEIGHT][WIDTH];
        Parallel.forEach(WIDTH, HEIGHT, (x, y) -> rows[y][x] += a[y * WIDTH + x]);
        assertExact(Arrays.stream(a).asLongStream().toArray(),
                Arrays.stream(rows).flatMapToLong(Arrays::stream).toArray(), "rows");
    }

    void reductions() {
        assertExact(Arrays.stream(a).asLongStream().sum(),
                Parallel.longs(COUNT, i -> a[i]).sum(), "sum");
        Parallel.ints(COUNT, i -> a[i]).prefixSum(b);
        Arrays.parallelPrefix(a, Integer::sum);
        assertExact(a, b, "sums");
    }

    void groups() {
        new Kernel() {
            @Local
            final int[] tile = new int[50];

            @Override
            public void run() {
                tile[getLocalId()] = a[getGlobalId()];
                localBarrier();
                b[getGlobalId()] = tile[49 - getLocalId()] + getGroupId() + getNumGroups();
            }
        }.execute(Range.create(COUNT, 50));
        assertExact(IntStream.range(0, COUNT)
                .map(i -> a[i / 50 * 50 + 49 - i % 50] + i / 50 + COUNT / 50).toArray(), b, "b");
    }

    /** Scratch memory makes the groups smaller, and the cut move to the other dimension. */
    void scratch() {
        int length = 30 + a[0];
        Parallel.forEach(COUNT / 4, 4, (x, y) -> {
            int[] own = new int[length];
            own[x % length] = a[4 * x + y];
            b[4 * x + y] = own[x % length] + own[(x + 1) % length];
        });
        assertExact(a, b, "b");
    }

    void fault() {
        Arrays.fill(b, -7);
        assertFailsWith(ArithmeticException.class,
            () -> Parallel.forEach(COUNT, i -> b[i] = 5 + 0 / (i - COUNT + 9)));
        assertExact(true, Arrays.stream(b).allMatch(value -> value == -7 || value == 5), "b");
    }

    void passes() {
        new Kernel() {
            @Override
            public void run() {
                b[getGlobalId()] += a[getGlobalId()] * getPassId();
            }
        }.execute(COUNT, 4);
        assertExact(Arrays.stream(a).map(value -> 6 * value).toArray(), b, "b");
    }

    /** Work-items add to their neighbours' elements, so pieces depend on each other. */
    void overlap() {
        new Kernel() {
            @Override
            public void run() {
                atomicAdd(b, getGlobalId(), 1);
                atomicAdd(b, getGlobalId() + 100, 2);
            }
        }.execute(COUNT - 100);
        assertExact(IntStream.range(0, COUNT)
                .map(i -> (i < COUNT - 100 ? 1 : 0) + (i < 100 ? 0 : 2)).toArray(), b, "b");
    }

    @SuppressWarnings("try")
    void kept() {
        try (Scope scope = Scope.keep(a, b)) {
            Parallel.forEach(COUNT, i -> b[i] = a[i] + 1);
            Parallel.forEach(COUNT, i -> b[i] -= a[i]);
        }
        assertExact(COUNT, Arrays.stream(b).sum(), "b");
    }

    void gather() {
        Parallel.forEach(COUNT, i -> b[i] = a[Math.abs(a[i] % COUNT)]);
        assertExact(Arrays.stream(a).map(value -> a[Math.abs(value % COUNT)]).toArray(), b, "b");
    }
}
