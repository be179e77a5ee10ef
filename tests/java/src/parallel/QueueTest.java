package parallel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static support.KernelAssertions.assertFailsWith;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.device.JavaDevice;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Calls that a scope leaves queued have the effects of calls that wait. */
@SuppressWarnings("try")
class QueueTest {
    private static final int COUNT = 3000;
    /** Enough for most to be queued. */
    private static final int CALLS = 20;

    private final int[] a = IntStream.range(0, COUNT).toArray();

    private static void add(int[] to, int amount) {
        Parallel.forEach(COUNT, i -> to[i] += amount);
    }

    private static void addOften(int[] to) {
        for (int call = 0; call < CALLS; call++) {
            add(to, 1);
        }
    }

    /** Takes the same random steps wherever it runs, and returns all that it saw. */
    private static int[] wander(long seed) {
        int[] values = IntStream.range(0, COUNT).toArray();
        int[] mirror = new int[COUNT];
        int[] small = new int[16];
        int[] seen = new int[1500];
        Random random = new Random(seed);
        try (Scope scope = Scope.keep(values, mirror)) {
            for (int step = 0; step < seen.length; step++) {
                int number = random.nextInt(COUNT);
                int choice = random.nextInt(40);
                if (choice == 0) {
                    seen[step] = Parallel.ints(COUNT, i -> values[i] ^ mirror[i]).sum();
                } else if (choice == 1) {
                    scope.get(values);
                    seen[step] = values[number]++;
                    scope.put(values);
                } else if (choice == 2) {
                    Parallel.forEach(small.length, i -> small[i] = mirror[i]);
                } else if (choice == 3) {
                    int[] brief = new int[COUNT];
                    try (Scope inner = Scope.keep(values).scratch(brief)) {
                        Parallel.forEach(COUNT, i -> brief[i] = values[i] >> 1);
                        Parallel.forEach(COUNT, i -> mirror[i] += brief[i]);
                    }
                } else if (choice < 10) {
                    Parallel.forEach(COUNT / 3, i -> mirror[3 * i] -= number);
                } else if (choice < 25) {
                    Parallel.forEach(COUNT, i -> values[i] = 31 * mirror[i] + small[i & 15]);
                    small[number & 15] = number;
                } else {
                    Parallel.forEach(COUNT, i -> mirror[i] += values[COUNT - 1 - i] + number);
                }
            }
        }
        return Arrays.stream(new int[][] {seen, values, mirror}).flatMapToInt(Arrays::stream)
                .toArray();
    }

    @Test
    void aMixtureOfStepsGivesJavasResults() {
        int[][] results = new int[2][];
        Place.POOL.run(() -> results[0] = wander(18));
        Place.COPIES.run(() -> results[1] = wander(18));
        assertArrayEquals(results[0], results[1]);
    }

    @Test
    void anExceptionComesFromTheCallThatCausedIt() {
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(a)) {
                for (int round = 0; round < 3; round++) {
                    addOften(a);
                    assertFailsWith(ArithmeticException.class,
                        () -> Parallel.forEach(1, i -> a[0] = 1 / (a[1] - a[0] - 1)));
                }
            }
        });
        assertEquals(3 * CALLS, a[0]);
    }

    @Test
    void workInJavaSeesWhatWasQueued() {
        int[] copy = new int[COUNT];
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(a)) {
                addOften(a);
                try (Scope inJava = Scope.on(JavaDevice.THREAD_POOL)) {
                    Parallel.forEach(COUNT, i -> copy[i] = a[i]);
                }
            }
        });
        assertEquals(COUNT - 1 + CALLS, copy[COUNT - 1]);
    }

    @Test
    void asynchronousCallsKeepTheOrder() {
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(a)) {
                for (int round = 0; round < 3; round++) {
                    addOften(a);
                    Parallel.async(() -> Parallel.forEach(COUNT, i -> a[i] *= 2)).join();
                }
            }
        });
        assertEquals(14 * CALLS, a[0]);
    }
}
