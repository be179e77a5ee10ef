package arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reliability.Pose;
import support.FreshJvm;

/** A driver that is not a tested one takes a trial, whose findings decide how it is used. */
class TrialTest {
    private static final String IN_JAVA = "Kernels run on the Java thread pool";

    /** A new name, so that the disk cache has no verdict yet. */
    private final String deviceName = "-Dtests.deviceName=" + UUID.randomUUID();

    private FreshJvm untested(Pose pose) {
        return pose.jvm().options(deviceName).environment("LAYER_DRIVER_VERSION", "99.0");
    }

    private static void assertReports(FreshJvm jvm, int status, String... parts) {
        FreshJvm.Result result = jvm.run(Report.class);
        for (String part : parts) {
            assertTrue(result.output().contains(part), result.output());
        }
        assertEquals(status, result.status(), result.output());
    }

    @Test
    void aSoundDriverPassesUnlessItCannotBuildJustThen() {
        assertReports(untested(Pose.WITHOUT_COMPILER), 1, "failed, since it does not run", IN_JAVA);
        assertReports(untested(Pose.NONE), 0, "Trial       passed\n", "Java; double as in Java");
    }

    @Test
    void aFaultWithNoRemedyRulesOutTheDeviceAndIsRemembered() {
        String verdict = "Trial       failed, since it gets these wrong: atomics\n";
        assertReports(untested(Pose.WRONG_ATOMICS), 1, "Ruled out: ", verdict, IN_JAVA);
        assertReports(untested(Pose.WITHOUT_COMPILER), 1, verdict);
    }

    @Tag("long")
    @Test
    void aTestedDriverTakesNoTrial() {
        assertReports(Pose.WRONG_ATOMICS.jvm(), 0, "Trial       none needed");
    }

    @Tag("long")
    @Test
    void faultsGetTheirWorkArounds() {
        assertReports(untested(Pose.WRONG_FUNCTIONS), 0, "(fma of floats; remainders of floats)",
                "(fma of doubles; remainders of doubles)", "; no double");
        untested(Pose.WRONG_FUNCTIONS).options("-Dbc2cl.strict=true")
                .run(Floats.class, "20000", "functions").assertSuccess();
    }

    @Tag("long")
    @Test
    void unadmittedInexactnessIsFound() {
        assertReports(untested(Pose.SECRETLY_FLUSHING), 0, "(subnormal floats)");
        untested(Pose.SECRETLY_FLUSHING).options("-Dbc2cl.strict=true")
                .run(Floats.class, "20000", "quotients,others").assertSuccess();
        TrialTest other = new TrialTest();
        assertReports(other.untested(Pose.SECRETLY_ROUGH), 0, "(quotients and roots of floats)");
        other.untested(Pose.SECRETLY_ROUGH).options("-Dbc2cl.strict=true")
                .run(Floats.class, "20000", "quotients").assertSuccess();
    }

    private static FreshJvm withChild(FreshJvm jvm, Path cache) {
        return jvm.options("-Dbc2cl.childTrial=true").environment("XDG_CACHE_HOME", "" + cache);
    }

    @Test
    void aDriverThatCrashesEndsOnlyAChildProcess(@TempDir Path cache) {
        assertReports(withChild(untested(Pose.NONE), cache).environment("LAYER_CRASHES", "yes"), 1,
                "in a child process, which crashed", IN_JAVA);
        // The driver would now pass, so the verdict must be the cached one.
        assertReports(withChild(untested(Pose.NONE), cache).options("-Dbc2cl.device=jtp"), 1,
                "which crashed");
    }

    /** With the library of the jar, which has to be unpacked again for the child. */
    @Test
    void aChildThatSurvivesLetsTheDriverIn(@TempDir Path cache) {
        assertReports(withChild(new FreshJvm(), cache), 0, "A test kernel in Java passed");
    }
}
