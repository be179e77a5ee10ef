package heap;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An array that data sizes gets room, even if only some values of the scalars lead to it. */
class GuardedAllocationTest {
    @ParameterizedTest
    @ValueSource(ints = 1_000_000)
    void behindTestsOfScalars(int large) {
        int[] sizes = IntStream.range(0, 30).toArray();
        int[] lengths = new int[sizes.length];
        int parts = large / 500_000;
        int part = parts - 1;
        Strict.forEach(sizes.length, i -> {
            if (i % parts == part) {
                lengths[i] = filled(new int[sizes[i] + 1]);
            } else if (large == 1_000_000) {
                lengths[i] = filled(new int[sizes[i] + 1]);
            }
        });
        assertArrayEquals(IntStream.rangeClosed(1, 30).toArray(), lengths);
    }

    private static int filled(int[] counts) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] = i > 0 ? counts[i - 1] + 1 : 1;
        }
        return counts[counts.length - 1];
    }
}
