package builtins;

import static bc2cl.Builtins.printf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import com.aparapi.exception.AparapiKernelFailedException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** Printing from a kernel. */
class PrintfTest {
    /** What went to each stream. */
    record Printed(List<String> out, List<String> err) {
        static Printed by(Runnable work) {
            PrintStream oldOut = System.out;
            PrintStream oldErr = System.err;
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
            System.setErr(new PrintStream(err, true, StandardCharsets.UTF_8));
            try {
                work.run();
            } finally {
                System.setOut(oldOut);
                System.setErr(oldErr);
            }
            return new Printed(out.toString(StandardCharsets.UTF_8).lines().toList(),
                    err.toString(StandardCharsets.UTF_8).lines().toList());
        }
    }

    static final class Counter extends Kernel {
        String format = "%d%n";
        int rounds = 3;
        int divisor = 1;

        @Override
        public void run() {
            for (int round = 0; round < rounds; round++) {
                printf(format, getGlobalId() * rounds + round);
            }
            rounds /= divisor;
        }
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void theTextIsThatOfStringFormat(Place place) {
        String[] names = {"caf\u00e9", null, "%d"};
        TimeUnit unit = TimeUnit.DAYS;
        IntConsumer body = i -> {
            printf("\"*/\\ \u20ac %5d %x %x %,d %.3f %s %e %b %c%n", i, (byte) -i, (short) -i,
                    -(1L << 40) * i, i / 7f, i / 7f, i / 7.0, i > 0, (char) ('a' + i));
            printf(i == 1 ? "%2$s %1$s %3$s%n" : "%s|%s|%s%n", names[i], unit, "item " + i);
            printf("no arguments%n");
        };
        Printed expected = Printed.by(() -> IntStream.range(0, 3).forEach(body));
        assertTrue(expected.out.contains("DAYS null item 1"), expected.toString());
        Printed actual = Printed.by(() -> place.run(() -> Parallel.forEach(3, body)));
        assertEquals(expected.out.stream().sorted().toList(),
                actual.out.stream().sorted().toList());
        assertEquals(List.of(), actual.err);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void eachCallPrintsItsOwnInOrderEvenIfItThrows(Place place) {
        Counter kernel = new Counter();
        kernel.setExplicit(true);
        Printed printed = Printed.by(() -> place.run(() -> {
            kernel.execute(1);
            kernel.divisor = 0;
            assertThrows(AparapiKernelFailedException.class, () -> kernel.execute(1));
        }));
        assertEquals(new Printed(List.of("0", "1", "2", "0", "1", "2"), List.of()), printed);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aBadFormatIsReported(Place place) {
        Counter kernel = new Counter();
        kernel.format = "%f";
        kernel.rounds = 1;
        assertEquals(new Printed(List.of(), List.of("bc2cl: printf cannot use the format \"%f\": "
                + "java.util.IllegalFormatConversionException: f != java.lang.Integer")),
                Printed.by(() -> place.run(() -> kernel.execute(1))));
    }

    @Test
    void whatDoesNotFitIsCounted() {
        Printed printed = Printed.by(() -> Place.COPIES.run(() -> new Counter().execute(20_000)));
        int kept = printed.out.stream().map(Integer::valueOf).collect(Collectors.toSet()).size();
        assertEquals(printed.out.size(), kept);
        assertTrue(kept > 20_000, "only " + kept);
        assertEquals(List.of("bc2cl: the device's log was full, so the output of "
                + (60_000 - kept) + " calls of printf was dropped"), printed.err);
    }
}
