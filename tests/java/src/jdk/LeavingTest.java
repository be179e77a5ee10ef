package jdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntToLongFunction;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import parallel.Place;

/** What a device leaves to the JVM when a kernel uses the JDK. */
class LeavingTest {
    private static final int COUNT = 64;
    private static final Logger LOG = Logger.getLogger("jdk");

    private static void compare(IntToLongFunction function) {
        long[] actual = new long[COUNT];
        Parallel.forEach(COUNT, i -> actual[i] = function.applyAsLong(i));
        long[] expected = new long[COUNT];
        Arrays.setAll(expected, function);
        assertArrayEquals(expected, actual);
    }

    private static void assertFallsBack(Runnable call, String... parts) {
        String warnings = String.join("\n", Place.SHARED.warningsOf(call));
        for (String part : parts) {
            assertTrue(warnings.contains(part), warnings);
        }
    }

    @Test
    void sharedStructuresChangeOnlyInTheJvm() {
        Map<Integer, Integer> counts = new ConcurrentHashMap<>();
        StringBuffer marks = new StringBuffer();
        AtomicBoolean isFound = new AtomicBoolean();
        Place.SHARED.run(() -> Parallel.forEach(1000, i -> {
            if (i % 100 == 1) {
                counts.merge(i % 200, 1, Integer::sum);
            } else if (i % 100 == 2) {
                marks.append('x');
            } else if (i == 3) {
                isFound.set(true);
            }
        }));
        assertEquals(Map.of(1, 5, 101, 5), counts);
        assertEquals("x".repeat(10), marks.toString());
        assertTrue(isFound.get());
    }

    @Test
    void aListOfTheHostGrowsInTheJvm() {
        List<List<Integer>> lists = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            lists.add(new ArrayList<>(i == 7 ? 1 : 2));
        }
        Place.SHARED.run(() -> Parallel.forEach(COUNT, i -> {
            lists.get(i).add(i);
            lists.get(i).add(1000 * i);
        }));
        for (int i = 0; i < COUNT; i++) {
            assertEquals(List.of(i, 1000 * i), lists.get(i));
        }
    }

    @Test
    void whatOutgrowsItsRoomIsFinishedElsewhere() {
        Place.SHARED.run(() -> compare(i -> {
            List<Integer> numbers = new ArrayList<>();
            for (int k = 0; k <= (i == 9 ? 5000 : i); k++) {
                numbers.add(k * i);
            }
            return numbers.get(numbers.size() / 2);
        }));
    }

    @Test
    void textThatADeviceCannotBuildIsTheJvms() {
        Place.SHARED.run(() -> compare(i -> i == 5 ? String.format("%g", i / 3.0).hashCode() : i));
        Place.SHARED.run(() -> compare(i -> {
            try {
                return new int[i == 5 ? -1 : 1].length;
            } catch (NegativeArraySizeException failure) {
                return failure.getMessage().length();
            }
        }));
        Place.SHARED.run(() -> compare(i -> {
            try {
                return new StringBuilder(i == 5 ? null : "a").length();
            } catch (NullPointerException failure) {
                return String.valueOf(failure.getMessage()).length();
            }
        }));
    }

    @Test
    void hugeNumbersAndRareRulesOfTextAreTheJvms() {
        BigInteger huge = BigInteger.ONE.shiftLeft(3000).subtract(BigInteger.TEN);
        Place.SHARED.run(() -> compare(i -> i == 5 ? huge.multiply(huge.negate()).hashCode() : i));
        Locale turkish = Locale.forLanguageTag("tr");
        byte[] bytes = {'i', (byte) 0xc0, (byte) 0x80};
        Place.SHARED.run(() -> compare(i -> (i == 5 ? "\u039f\u03a3" : new String(bytes, 0,
                i == 7 ? 3 : 1, UTF_8)).toLowerCase().toUpperCase(i == 9 ? turkish : Locale.ROOT)
                .hashCode()));
    }

    @Test
    void theHostsReadersAreTheJvms() {
        BufferedReader shared = new BufferedReader(new StringReader("line\n".repeat(COUNT)));
        String[] lines = new String[COUNT];
        assertFallsBack(() -> Parallel.forEach(COUNT, i -> {
            try {
                lines[i] = shared.readLine();
            } catch (IOException closed) {
                lines[i] = "closed";
            }
        }), "needs a lock", "read or map the file");
        assertEquals(Collections.nCopies(COUNT, "line"), Arrays.asList(lines));
    }

    @Test
    void rareFormsOfTimesAndEscapesAreTheJvms() {
        String[] times = {"2024-02-29T23:59:60Z", "2024-02-28T24:00:00Z", "2024-02-29t10:00:00z",
            "2024-02-29T10:00Z", "2023-02-29T10:00:00Z", "+12024-02-29T10:00:00Z",
            "2024-02-29T10:00:00.Z", "2024-02-29T10:00:00.0123456789Z"};
        String[] escapes =
            {"%", "%4", "%4g", "%+1", "%C3", "%C3+%A9", "%ED%A0%80", "%\u0661\u0661"};
        Place.SHARED.run(() -> compare(i -> {
            try {
                return i < 8 ? Instant.parse(times[i]).toEpochMilli()
                        : i < 16 ? URLDecoder.decode(escapes[i - 8], UTF_8).hashCode() : i;
            } catch (RuntimeException malformed) {
                return -1;
            }
        }));
    }

    @Test
    void theJdksExceptionsAreItsOwn() {
        String[] words = new String[COUNT];
        Arrays.setAll(words, i -> i == 41 ? "forty-one" : "" + i);
        int[] numbers = new int[COUNT];
        Place.SHARED.run(() -> assertEquals("For input string: \"forty-one\"",
                assertFailsWith(NumberFormatException.class, () -> Parallel.forEach(COUNT,
                    i -> numbers[i] = Integer.parseInt(words[i]))).getMessage()));
    }

    @Test
    void adviceNamesTheCallAndNotItsInsides() {
        assertFallsBack(() -> Parallel.forEach(COUNT, i -> LOG.fine("item")),
                "java.util.logging.Logger.fine()", "print them after the call");
        assertFallsBack(() -> compare(i -> String.format("%h", i).length()), "keep to %s");
    }

    @Test
    void noExitFollowsAnUnseededDraw() {
        assertFallsBack(() -> Parallel.forEach(COUNT, i -> {
            if (Math.random() < 0.01) {
                LOG.fine("rare");
            }
        }), "would draw other random numbers");
    }

    private static int depth(int levels) {
        return levels == 0 ? 0 : depth(levels - 1) + 1;
    }

    /** A device can give a recursion more room, but not an exception its cause. */
    @Test
    void withAnUnseededDrawThrowsAreTheJvms() {
        int[] depths = new int[COUNT];
        Place.SHARED.run(() -> Parallel.forEach(COUNT,
            i -> depths[i] = depth(1000 + (int) Math.random())));
        assertEquals(1000, depths[5]);
        assertFallsBack(() -> Parallel.forEach(COUNT, i -> {
            if (Math.random() > depths[i]) {
                throw new IllegalStateException("never");
            }
        }), "would draw other random numbers");
    }

    @Test
    void waitingOnAnAtomicArrayIsRefused() {
        AtomicIntegerArray flags = new AtomicIntegerArray(new int[] {1});
        assertFallsBack(() -> compare(i -> {
            int spins = 0;
            while (flags.get(0) == 0) {
                spins++;
            }
            return spins;
        }), "a loop waits on");
    }

    /** The program has no way to put the array within a BitSet. */
    @Test
    void explicitModeKeepsNoneOfTheJdksArrays() {
        BitSet bits = new BitSet();
        bits.set(COUNT - 1);
        boolean[] seen = new boolean[COUNT];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                seen[getGlobalId()] = bits.get(getGlobalId());
            }
        };
        kernel.setExplicit(true);
        Place.COPIES.run(() -> {
            kernel.execute(COUNT);
            bits.set(3);
            assertOnDevice(kernel.execute(COUNT).get(seen));
        });
        assertTrue(seen[3]);
        kernel.dispose();
    }
}
