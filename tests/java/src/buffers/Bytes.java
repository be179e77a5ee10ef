package buffers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import bc2cl.Parallel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import parallel.Place;

/** Runs a loop on direct memory, and compares every byte with what plain Java leaves. */
final class Bytes {
    static final int COUNT = 1003;

    private Bytes() {
    }

    static ByteBuffer noise() {
        byte[] bytes = new byte[1 << 16];
        new Random(1).nextBytes(bytes);
        return ByteBuffer.allocateDirect(bytes.length).put(bytes).clear();
    }

    /** {@link #COUNT} elements of a size, in the machine's order. */
    static ByteBuffer part(ByteBuffer all, int start, int size) {
        return all.slice(start, COUNT * size).order(ByteOrder.nativeOrder());
    }

    static void assertSameAsJava(Place place, Function<ByteBuffer, IntConsumer> loop) {
        assertEquals(List.of(), warningsOf(place, loop));
    }

    /** The results must be right even so. */
    static List<String> warningsOf(Place place, Function<ByteBuffer, IntConsumer> loop) {
        ByteBuffer expected = noise();
        IntStream.range(0, COUNT).forEach(loop.apply(expected));
        ByteBuffer actual = noise();
        List<String> warnings = place.warningsOf(() -> Parallel.forEach(COUNT, loop.apply(actual)));
        assertEquals(-1, expected.mismatch(actual), "the first byte that differs");
        return warnings;
    }
}
