package stress;

import static support.KernelAssertions.assertOnDevice;

/**
 * Runs kernels while other threads allocate hard, and while the heap compacts, shrinks and grows.
 * Each round has a quiet spell too, in which a GPU registers the arrays that then move.
 *
 * <p>The property {@code seconds} gives the least time to run for.
 */
public final class Churn {
    private static final int SIZE = 1 << 20;

    private static volatile boolean busy;

    private Churn() {
    }

    public static void main(String[] arguments) {
        long end = System.nanoTime() + Long.getLong("seconds", 0) * 1_000_000_000L;
        Tally lasting = new Tally(SIZE);
        int rounds = 0;
        while (rounds < 2 || System.nanoTime() < end) {
            Tally.shareMemory(rounds++ % 2 == 0);
            Tally fresh = new Tally(SIZE);
            runAmongAllocators(fresh);
            for (int spell = 0; spell < 2; spell++) {
                advance(fresh, 6, 1);
                advance(lasting, 6, 1);
                System.gc();
                Heap.pause(30); // some collectors give pages back in the background
            }
        }
        System.out.println(
                rounds + " rounds, " + Heap.collections() + " collections by " + Heap.collectors());
    }

    private static void runAmongAllocators(Tally kernel) {
        busy = true;
        Crew allocators = new Crew().start(2, () -> {
            for (Heap heap = new Heap(); busy;) {
                heap.litter();
            }
        });
        Crew others = new Crew().start(1, () -> {
            Tally explicit = new Tally(SIZE / 4);
            explicit.setExplicit(true);
            advance(explicit, 8, 3);
            explicit.dispose();
        });
        long enough = Heap.collections() + 4;
        do {
            advance(kernel, 6, 1);
            advance(kernel, 1, 8);
        } while (Heap.collections() < enough);
        others.join();
        busy = false;
        allocators.join();
    }

    private static void advance(Tally kernel, int times, int passes) {
        for (int i = 0; i < times; i++) {
            assertOnDevice(kernel.advance(passes));
        }
    }
}
