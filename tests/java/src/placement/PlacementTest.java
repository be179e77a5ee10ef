package placement;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import support.FreshJvm;

/** Where calls run if the program names no device, and that their results are the same there. */
class PlacementTest {
    @TempDir
    Path folder;

    private static FreshJvm jvm() {
        return new FreshJvm().options("-Dbc2cl.device=auto", "-Dbc2cl.explain=true",
                "-XX:TieredStopAtLevel=1", "-XX:ActiveProcessorCount=2");
    }

    private static void assertRuns(FreshJvm jvm, Programs program) {
        String output = jvm.run(Programs.class, program.name()).assertSuccess();
        assertFalse(output.contains("falls back"), output);
    }

    @Test
    void smallCallsLoadNoDriverButAKernelDoes() {
        assertRuns(jvm(), Programs.SMALL_CALLS);
    }

    @Test
    void hotCallsMoveToTheDeviceOnceItIsReady() {
        assertRuns(jvm(), Programs.HOT_CALLS);
    }

    @Test
    void soDoSorts() {
        assertRuns(jvm(), Programs.HOT_SORTS);
    }

    @Test
    @Tag("long")
    void soDoFilters() {
        assertRuns(jvm(), Programs.HOT_FILTERS);
    }

    @Test
    void theDeviceTakesTheRestOfALongCall() {
        assertRuns(jvm().options("-XX:CompileCommand=quiet",
                "-XX:CompileCommand=exclude,placement.Programs::stir"), Programs.LONG_CALL);
    }

    @Test
    void inexactCodeIsPlacedByItsCount() {
        assertRuns(jvm(), Programs.INEXACT_CALLS);
    }

    @Test
    void soIsAnInexactOperatorOrKey() {
        assertRuns(jvm(), Programs.INEXACT_PARTNERS);
    }

    @Test
    void andFromFewerIndicesOnIfEachHasALongLoop() {
        assertRuns(jvm(), Programs.HEAVY_INEXACT_CALLS);
    }

    @Test
    void keptArraysStayRightWhereverCallsRun() {
        assertRuns(jvm(), Programs.KEPT_ARRAYS);
    }

    @Test
    void aCallInJavaLeavesAloneTheArraysThatItDoesNotUse() {
        assertRuns(jvm(), Programs.PUT_AFTER_A_CALL);
    }

    @Test
    void withoutADriverCallsStayInJavaWithOneWarning() {
        String output = jvm().environment("OCL_ICD_VENDORS", folder.toString())
                .environment("OCL_ICD_FILENAMES", "").run(Programs.class, Programs.NO_DRIVER.name())
                .assertSuccess();
        assertEquals(2, output.split("OpenCL is not available").length, output);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Dbc2cl.strict=true", "-Dcom.aparapi.executionMode=JTP"})
    void aProgramThatHasChosenIsNotPlaced(String option) {
        String output = jvm().options(option).run(Programs.class, Programs.SMALL_CALLS.name())
                .output();
        assertTrue(output.contains("100: since it has too few indices"), output);
        assertFalse(output.contains("with a count of"), output);
    }

    /** The first wait for a build is for the device to be opened, and the next for its compiler. */
    @ParameterizedTest
    @CsvSource({"EXIT_WHILE_STARTING,0", "EXIT_WHILE_BUILDING,150"})
    void theJvmMayExitWhileTheDeviceGetsReady(Programs program, int linger) throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        FreshJvm.Result result = jvm()
                .options("-DlingerMillis=" + linger, "-Djava.io.tmpdir=" + temporary)
                .environment("XDG_CACHE_HOME", folder.resolve("cold").toString())
                .run(Programs.class, program.name());
        assertEquals(Programs.EXIT_STATUS, result.status(), result.output());
        try (Stream<Path> left = Files.list(temporary)) {
            assertEquals(List.of(), left.toList());
        }
    }
}
