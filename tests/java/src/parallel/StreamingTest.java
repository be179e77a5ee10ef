package parallel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import support.FreshJvm;

/** More data than the device holds. */
class StreamingTest {
    /** About a tenth of what most of the kernels use. */
    private static FreshJvm capped(String size) {
        return new FreshJvm().options("-Dbc2cl.deviceMemory=" + size, "-Dbc2cl.explain=true",
                "-Dbc2cl.strict=true", "-XX:TieredStopAtLevel=1");
    }

    @Test
    void arraysPassThroughInSlices() {
        String output = capped("600k").run(Workout.class, "copies", "map", "stencil", "rows",
                "reductions", "groups", "fault", "passes", "overlap", "kept").assertSuccess();
        String[] sections = output.split("== ");
        assertEquals(10, sections.length);
        for (int i = 1; i < sections.length; i++) {
            assertTrue(sections[i].contains("passes through windows"), sections[i]);
        }
        assertTrue(sections[1].contains(": copied"), sections[1]);
    }

    @Test
    void slicesAreCutFromTheGridThatRuns() {
        capped("600k").options("-Dbc2cl.strict=false").run(Workout.class, "copies", "scratch")
                .assertSuccess();
    }

    @Test
    void theErrorNamesTheArrayAndTheAccess() {
        FreshJvm.Result result = capped("0.5 MB").run(Workout.class, "copies", "gather");
        assertEquals(1, result.status());
        assertTrue(result.output().matches("(?s).*the array \\S*a, of 2802800 bytes, is too large, "
                + "with room for 524288 .* from element 0 \\(at Workout.java:\\d+\\) to element "
                + "700699 .*"), result.output());
    }

    @Test
    void thePoolTakesWhatCannotBeSliced() {
        String output = capped("500k").options("-Dbc2cl.strict=false")
                .run(Workout.class, "copies", "gather").assertSuccess();
        assertTrue(output.contains("falls back"), output);
    }

    @Test
    void aBadCapIsRefused() {
        String output = capped("lots").run(Workout.class, "copies", "map").output();
        assertTrue(output.contains("bc2cl.deviceMemory is \"lots\", but must be a size"), output);
    }
}
