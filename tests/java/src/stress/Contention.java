package stress;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Uses kernels from many threads in every way that a server might, starting from a cold JVM. */
public final class Contention {
    private static final int THREADS = 32;
    private static final int ROUNDS = 10;
    private static final int SIZE = 1 << 15;

    private Contention() {
    }

    /** Counts in a part of an array. It has no lock of its own, and meets at a barrier. */
    static final class Count extends Kernel {
        final int[] counts;
        final int first;

        Count(int[] counts, int first) {
            this.counts = counts;
            this.first = first;
        }

        @Override
        public void run() {
            counts[first + getGlobalId()]++;
        }

        void meet() {
            int other = counts[getGlobalId() ^ 1];
            localBarrier();
            counts[getGlobalId()] = other + 1;
        }
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Thread.currentThread().interrupt(); // must not keep the library from loading
        Tally.shareMemory(true);
        assertExact(true, Thread.interrupted(), "the interrupt");
        for (boolean shared : new boolean[] {true, false}) {
            Tally.shareMemory(shared);
            ownInstances(new Crew(), THREADS);
            oneInstance();
            oneArray();
            interleavedElements();
            disposals();
            interrupts();
            if (Arrays.toString(Thread.class.getMethods()).contains("ofVirtual")) {
                ownInstances(new Crew(virtualThreads()), 10 * THREADS);
                System.out.println("virtual threads ran");
            }
        }
    }

    private static void ownInstances(Crew crew, int threads) {
        AtomicInteger numbers = new AtomicInteger();
        crew.start(threads, () -> {
            int number = numbers.getAndIncrement();
            Tally kernel = new Tally(SIZE + 256 * (number % THREADS));
            kernel.setExplicit(number % 3 == 0);
            for (int round = 0; round < ROUNDS; round++) {
                assertOnDevice(kernel.advance(1 + round % 2));
                Thread.yield();
            }
        }).join();
    }

    private static void oneInstance() {
        Count kernel = new Count(new int[SIZE], 0);
        new Crew().start(THREADS, () -> repeat(kernel)).join();
        assertAll(THREADS * ROUNDS, kernel.counts);
    }

    private static void oneArray() {
        int[] counts = new int[THREADS * SIZE];
        AtomicInteger next = new AtomicInteger();
        new Crew().start(THREADS, () -> repeat(new Count(counts, next.getAndAdd(SIZE)))).join();
        assertAll(ROUNDS, counts);
    }

    /** Each thread has every fourth element of a small array, and of each row of a matrix. */
    private static void interleavedElements() {
        int[] flat = new int[64];
        int[][] rows = new int[2][64];
        AtomicInteger next = new AtomicInteger();
        new Crew().start(4, () -> {
            int first = next.getAndIncrement();
            Kernel kernel = new Kernel() {
                @Override
                public void run() {
                    int i = first + 4 * getGlobalId();
                    flat[i]++;
                    rows[0][i]++;
                    rows[1][i]++;
                }
            };
            for (int round = 0; round < 20 * ROUNDS; round++) {
                assertOnDevice(kernel.execute(16));
            }
        }).join();
        for (int[] counts : new int[][] {flat, rows[0], rows[1]}) {
            assertAll(20 * ROUNDS, counts);
        }
    }

    private static void disposals() {
        Count kernel = new Count(new int[SIZE], 0);
        whileRepeating(kernel::dispose, new Crew().start(4, () -> repeat(kernel)));
        assertAll(4 * ROUNDS, kernel.counts);
    }

    /** An interrupt neither ends an execution nor is lost by it, on the device or on the pool. */
    @SuppressWarnings("deprecation")
    private static void interrupts() {
        Count kernel = new Count(new int[64], 0);
        Crew crew = new Crew();
        Thread worker = crew.start(() -> {
            for (int round = 0; round < 2 * ROUNDS; round++) {
                boolean onPool = round % 2 == 0;
                kernel.setExecutionMode(
                        onPool ? Kernel.EXECUTION_MODE.JTP : Kernel.EXECUTION_MODE.AUTO);
                Thread.currentThread().interrupt();
                kernel.execute("meet", Range.create(64, 8), 3);
                assertExact(true, Thread.interrupted(), "the interrupt");
                assertExact(!onPool, kernel.isRunningCL(), "on the device");
            }
        });
        whileRepeating(worker::interrupt, crew);
        assertAll(2 * ROUNDS * 3, kernel.counts);
    }

    private static void whileRepeating(Runnable nuisance, Crew crew) {
        AtomicBoolean done = new AtomicBoolean();
        Crew pest = new Crew().start(1, () -> {
            while (!done.get()) {
                nuisance.run();
                Heap.pause(1);
            }
        });
        crew.join();
        done.set(true);
        pest.join();
    }

    private static void repeat(Kernel kernel) {
        for (int round = 0; round < ROUNDS; round++) {
            assertOnDevice(kernel.execute(SIZE));
        }
    }

    private static void assertAll(int expected, int[] counts) {
        int[] all = new int[counts.length];
        Arrays.fill(all, expected);
        assertExact(all, counts, "counts");
    }

    private static ThreadFactory virtualThreads() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }
}
