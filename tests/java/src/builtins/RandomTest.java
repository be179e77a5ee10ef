package builtins;

import static bc2cl.Builtins.randomBelow;
import static bc2cl.Builtins.randomDouble;
import static bc2cl.Builtins.randomFloat;
import static bc2cl.Builtins.randomInt;
import static bc2cl.Builtins.randomLong;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import bc2cl.Parallel;
import com.aparapi.exception.AparapiKernelFailedException;
import java.math.BigInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** Counter-based random numbers. */
class RandomTest {
    private static final int COUNT = 10_007;

    private static IntConsumer drawInto(long[] bits, long seed, int bound) {
        return i -> {
            long counter = i * 0x1_0000_0001L - 5000;
            bits[i] = randomLong(seed, counter);
            bits[COUNT + i] = randomInt(seed, counter);
            bits[2 * COUNT + i] = randomBelow(seed, counter, bound);
            bits[3 * COUNT + i] = Float.floatToRawIntBits(randomFloat(seed, counter));
            bits[4 * COUNT + i] = Double.doubleToRawLongBits(randomDouble(seed, counter));
        };
    }

    /** The three that Threefry's authors give for two words of 32 bits and 20 rounds. */
    @Test
    void thePublishedAnswers() {
        assertEquals(0x99ba4efe_6b200159L, randomLong(0, 0));
        assertEquals(0xbb002be7_1cb996fcL, randomLong(-1, -1));
        assertEquals(0x483df7a0_c4923a9cL, randomLong(0x03707344_13198a2eL, 0x85a308d3_243f6a88L));
    }

    @Test
    void theOthersAreTheLongScaledDown() {
        for (int i = 0; i < COUNT; i++) {
            BigInteger bits = new BigInteger(Long.toUnsignedString(randomLong(3, i)));
            for (int bound : new int[] {1, 6, Integer.MAX_VALUE}) {
                assertEquals(bits.multiply(BigInteger.valueOf(bound)).shiftRight(64).intValue(),
                        randomBelow(3, i, bound));
            }
            assertEquals(bits.shiftRight(32).intValue(), randomInt(3, i));
            assertEquals(bits.shiftRight(40).floatValue() / (1 << 24), randomFloat(3, i));
            assertEquals(bits.shiftRight(11).doubleValue() / (1L << 53), randomDouble(3, i));
        }
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void theBitsAreTheSameEverywhere(Place place) {
        for (long seed : new long[] {0, 0xfedcba98_76543210L}) {
            long[] expected = new long[5 * COUNT];
            IntStream.range(0, COUNT).forEach(drawInto(expected, seed, 1_000_000_007));
            long[] actual = new long[5 * COUNT];
            place.run(() -> Parallel.forEach(COUNT, drawInto(actual, seed, 1_000_000_007)));
            assertArrayEquals(expected, actual);
        }
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aBoundMustBePositive(Place place) {
        Executable call = () -> Parallel.forEach(COUNT, drawInto(new long[5 * COUNT], 1, 0));
        String expected = "java.lang.IllegalArgumentException: The bound is not positive: 0";
        place.run(() -> assertEquals(expected,
                assertThrows(AparapiKernelFailedException.class, call).getCause().toString()));
    }
}
