package app;

import bc2cl.Parallel;
import java.util.function.IntConsumer;

/** Hands its callers' functions on to Parallel. */
final class Wrapper {
    private Wrapper() {}

    static synchronized void repeat(IntConsumer body) {
        for (int round = 0; round < 3; round++) {
            Parallel.forEach(100, body);
        }
    }
}
