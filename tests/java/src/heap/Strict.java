package heap;

import bc2cl.Parallel;
import java.util.function.IntConsumer;
import parallel.Place;

/**
 * Runs loops that fail if any work-item needs the JVM. The property is read once, so each test of
 * this folder must make its calls through here.
 */
final class Strict {
    static {
        System.setProperty("bc2cl.strict", "true");
    }

    private Strict() {
    }

    static void run(Place place, Runnable test) {
        place.run(test);
    }

    static void forEach(Place place, int count, IntConsumer body) {
        place.run(() -> Parallel.forEach(count, body));
    }

    static void forEach(int count, IntConsumer body) {
        forEach(Place.SHARED, count, body);
    }
}
