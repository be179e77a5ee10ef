package messages;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import com.aparapi.exception.AparapiKernelFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parallel.Place;
import vendor.Noisy;

/** A fallback is told in a few lines, at the program's own code, and once. */
class WarningsTest {
    private final int[] values = new int[8];

    private static List<String> linesOfOnlyWarning(Runnable code) {
        List<String> warnings = Place.listen(code);
        assertEquals(1, warnings.size(), warnings.toString());
        return warnings.get(0).lines().toList();
    }

    @Test
    void aLibraryIsOneCauseAtTheLineThatCallsIt() {
        assertLinesMatch(List.of(
                "A lambda in messages.WarningsTest falls back: WarningsTest.java:\\d+: "
                        + "java.lang.System.getProperty\\(\\) is not available on a device",
                "    at vendor.Noisy.look\\(Noisy.java:\\d+\\)",
                "    at messages.WarningsTest.lambda.*\\(WarningsTest.java:\\d+\\)",
                "    instead: " + Remedies.TEXTS.get("REMEDY_HOST")),
                linesOfOnlyWarning(() -> {
                    for (int count = 1; count < 100_000; count *= 100) {
                        Parallel.ints(count, i -> Noisy.measure(i)).sum();
                    }
                }));
    }

    @Test
    void oneReasonOnManyLinesIsToldOnce() {
        assertLinesMatch(List.of(".*: java.lang.System.err is not available on a device",
                "    at .*", "    instead: .*",
                "and 2 more at WarningsTest.java:\\d+, WarningsTest.java:\\d+; .*"),
                linesOfOnlyWarning(() -> Parallel.forEach(1, i -> {
                    System.err.flush();
                    System.err.flush();
                    System.err.flush();
                })));
    }

    @Test
    void aReferenceToTheJdkIsShownByItsCall() {
        assertLinesMatch(List.of(".*PrintStream.print\\(\\) is not available on a device",
                "    at messages.WarningsTest.*\\(WarningsTest.java:\\d+\\)", "    instead: .*"),
                linesOfOnlyWarning(() -> Parallel.forEach(1, System.err::print)));
    }

    @Test
    void codeThatAlwaysThrowsIsNotBlamedForARarePath() {
        assertEquals(List.of(), Place.listen(() -> {
            Throwable cause = assertThrows(AparapiKernelFailedException.class,
                () -> Parallel.forEach(values.length, i -> {
                    if (values[i] < 0) {
                        System.err.println(i);
                    }
                    throw new IllegalStateException("not yet written");
                })).getCause();
            assertEquals("not yet written", cause.getMessage());
        }));
    }

    @Test
    @SuppressWarnings("divzero")
    void norIsCodeThatAlwaysFailsACheck() {
        assertEquals(List.of(), Place.listen(() -> assertThrows(AparapiKernelFailedException.class,
            () -> Parallel.forEach(values.length, i -> {
                if (values[i] < 0) {
                    System.err.println(i);
                }
                values[i] = i % 0;
            }))));
    }

    /** OpenCL's function takes two arguments. */
    private static final class Unbuildable extends Kernel {
        final float[] angles = new float[1];

        @OpenCLMapping(mapTo = "atan2")
        float angle(float slope) {
            return slope;
        }

        @Override
        public void run() {
            angles[0] = angle(angles[0]);
        }
    }

    @Test
    void aFailedBuildQuotesTheDriversLog() {
        Kernel kernel = new Unbuildable();
        String warning = String.join("\n", linesOfOnlyWarning(() -> kernel.execute(1)));
        kernel.dispose();
        assertTrue(warning.matches("(?s).*does not build on .*\n.*atan2.*"), warning);
    }

    /** The tests name the remedies that they follow, as RemediesTest does. */
    @Test
    void everyRemedyIsFollowedByATest() throws IOException {
        String tests;
        try (Stream<Path> files = Files.walk(Remedies.ROOT.resolve("tests"))) {
            tests = files
                    .filter(file -> file.toString().matches(".*(\\.java|cli.(run|remedies))"))
                    .map(Remedies::read).collect(Collectors.joining());
        }
        assertFalse(Remedies.TEXTS.isEmpty());
        assertEquals(List.of(), Remedies.TEXTS.keySet().stream()
                .filter(name -> !tests.matches("(?s).*\\b" + name + "\\b.*")).toList());
    }
}
