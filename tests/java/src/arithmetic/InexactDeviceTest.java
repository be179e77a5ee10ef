package arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reliability.Pose;
import support.FreshJvm;

/** Devices whose floats are not Java's, or that have no double, still give the JVM's bits. */
class InexactDeviceTest {
    private static final String FEW = "20000";

    private static FreshJvm strict(Pose pose) {
        return pose.jvm().options("-Dbc2cl.strict=true");
    }

    private static void assertContains(String output, String part) {
        assertTrue(output.contains(part), output);
    }

    /** In lanes, which are the usual form on a CPU. */
    @Test
    void flushedFloats() {
        String output = strict(Pose.FLUSHING).options("-Dbc2cl.internal.lanes=2", "-Dbc2cl.explain")
                .run(Floats.class, FEW, "quotients,functions,others,fast").assertSuccess();
        assertContains(output, "2 work-items in the lanes");
        assertContains(output, "3 fast results differ");
        assertFalse(output.contains("WARNING"), output);
    }

    @Test
    void roughQuotientsAndRoots() {
        String output = strict(Pose.ROUGH).options("-Dbc2cl.internal.lanes=1")
                .run(Floats.class, FEW, "quotients,fast").assertSuccess();
        assertContains(output, "3 fast results differ");
    }

    @Test
    void tilesAndAtomics() {
        String output = strict(Pose.LAPTOP).options("-Dbc2cl.internal.tile=3", "-Dbc2cl.explain")
                .run(Forms.class).assertSuccess();
        assertContains(output, "a product in");
        assertContains(output, "threads share each");
    }

    @Test
    void doublesThatNeedNoArithmetic() {
        assertEquals("", strict(Pose.LAPTOP).run(Doubles.class, FEW).assertSuccess());
    }

    @Test
    void otherDoublesAreSideExits() {
        Pose.WITHOUT_DOUBLE.jvm().run(Exits.class).assertSuccess();
    }

    @Tag("long")
    @Test
    void lanesDivideAsDoubles() {
        strict(Pose.MODEST).options("-Dbc2cl.internal.lanes=4")
                .run(Floats.class, FEW, "quotients").assertSuccess();
    }

    @Tag("long")
    @Test
    void theLibrarysCallsNeedNoDouble() {
        strict(Pose.LAPTOP).run(Calls.class).assertSuccess();
    }

    @Tag("long")
    @ParameterizedTest
    @EnumSource(names = {"FLUSHING", "LAPTOP"})
    void aMillionOfEach(Pose pose) {
        strict(pose).run(Floats.class, "1000000", "quotients,functions,others").assertSuccess();
        strict(pose).run(Forms.class).assertSuccess();
    }

    @Tag("long")
    @Test
    void aMillionOfEachUseOfDouble() {
        strict(Pose.LAPTOP).run(Doubles.class, "1000000").assertSuccess();
    }
}
