package api;

import static api.ApiFixture.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.aparapi.Config;
import com.aparapi.ProfileInfo;
import com.aparapi.device.OpenCLDevice;
import java.nio.file.Path;
import java.util.Locale;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import support.FreshJvm;

/** The system properties, which are read once, each in a JVM of its own. */
class PropertiesTest {
    /** Sets the properties among its arguments, and tells what two kernels then do. */
    static final class Program {
        public static void main(String[] arguments) {
            for (String argument : arguments) {
                System.setProperty(argument.split("=")[0], argument.split("=")[1]);
            }
            attempt("plain", new ApiFixture.Count());
            attempt("again", new ApiFixture.Count());
            attempt("untranslatable", new ApiFixture.Untranslatable());
            System.out.println("level " + Logger.getLogger(Config.getLoggerName()).getLevel());
        }

        private static void attempt(String name, ApiFixture.Count kernel) {
            try {
                kernel.execute(4);
                System.out.println(name + " gave " + kernel.counts[3] + " on "
                        + (kernel.isRunningCL() ? "OpenCL" : kernel.getTargetDevice().getType()));
            } catch (RuntimeException e) {
                System.out.println(name + " threw " + e);
            }
        }
    }

    /** Prints the commands of an explicit execution of three passes. */
    static final class Commands {
        public static void main(String[] arguments) {
            ApiFixture.Count kernel = new ApiFixture.Count();
            ((OpenCLDevice) kernel.getTargetDevice()).setSharedMemory(false);
            kernel.setExplicit(true);
            kernel.execute(4, 3).get(kernel.counts);
            StringBuilder list = new StringBuilder("commands:");
            for (ProfileInfo command : kernel.getProfileInfo()) {
                Object type = command.getType();
                boolean ordered = 0 < command.getQueued()
                        && command.getQueued() <= command.getSubmit()
                        && command.getStart() <= command.getEnd();
                list.append(" " + type + " " + (ordered ? command.getLabel() : "?"));
            }
            System.out.println(list + ".");
        }
    }

    private static FreshJvm jvm() {
        return new FreshJvm().options("-XX:TieredStopAtLevel=1");
    }

    private static String run(String... properties) {
        return jvm().run(Program.class, properties).assertSuccess();
    }

    private static int count(String text, String part) {
        return text.split(Pattern.quote(part), -1).length - 1;
    }

    @Test
    void modesAreTriedInOrderInAnyCase() {
        String output = run("com.aparapi.executionMode=acc, Typo,Seq,JTP");
        assertContains(output, "plain gave 1 on SEQ", "\"TYPO\"", "level WARNING");
    }

    @Test
    void theOtherSpellingOfTheModeCounts() {
        assertContains(run("com.codegen.executionMode=jtp"), "plain gave 1 on JTP");
    }

    @Test
    void theDumpsPrintAndTheTranslatorsSwitchesAreHarmless() {
        String output = run("com.aparapi.enableShowGeneratedOpenCL=true",
                "com.aparapi.enableExecutionModeReporting=true", "com.aparapi.dumpFlags=true",
                "com.aparapi.dumpProfileOnExecution=true", "com.aparapi.dumpProfilesOnExit=true",
                "com.aparapi.enable.NEW=true", "com.aparapi.disable.ARRAY=true",
                "com.aparapi.enableVerboseJNI=true", "com.aparapi.logLevel=off");
        assertContains(output, "plain gave 1 on OpenCL", "untranslatable gave 1 on JTP",
                "Untranslatable ran on Java Thread Pool", "com.aparapi.enableNEW=true",
                "com.aparapi.enableARRAY=false", "Mean times in milliseconds", "level OFF");
        assertEquals(1, count(output, "kernel void"), output);
        assertEquals(3 + 2, count(output, "OPENCL_COMPILED"), output);
        assertFalse(output.contains("falls back"), output);
    }

    @Test
    void profilingListsTransfersOnceAndEveryPass() {
        String output = jvm().options("-Dcom.aparapi.enableProfiling=true",
                "-Dcom.aparapi.enableProfilingCSV=true").run(Commands.class).assertSuccess();
        assertContains(output, "commands: W counts X exec() X exec() X exec() R counts.",
                "Count,X,exec(),");
    }

    @Test
    void strictThrowsInsteadOfFallingBack() {
        assertContains(run("bc2cl.strict=true", "bc2cl.device=0"), "plain gave 1 on OpenCL",
                "untranslatable threw com.aparapi.exception.AparapiKernelFailedException",
                "System");
    }

    @Test
    void strictNeedsNoValueAndRefusesAStrangeOne() {
        assertContains(jvm().options("-Dbc2cl.strict").run(Program.class).assertSuccess(),
                "untranslatable threw");
        assertContains(run("bc2cl.strict=yes"), "plain threw", "true or false, not \"yes\"");
    }

    @Test
    void aDeviceIsPickedByTypeOrPartOfItsName() {
        OpenCLDevice device = OpenCLDevice.listDevices(null).get(0);
        String part = device.getName().substring(1, 6).toUpperCase(Locale.ROOT);
        assertContains(run("bc2cl.device=" + part), "plain gave 1 on OpenCL");
        assertContains(run("bc2cl.device=" + device.getType()), "plain gave 1 on OpenCL");
        assertContains(run("bc2cl.device=SEQ", "bc2cl.strict=true"),
                "untranslatable gave 1 on SEQ");
    }

    @Test
    void anUnknownDeviceListsTheChoices() {
        assertContains(run("bc2cl.device=abacus"), "again threw java.lang.IllegalArgumentException",
                "abacus", OpenCLDevice.listDevices(null).get(0).getName(), "jtp");
    }

    @Test
    void withoutOpenClKernelsRunAndTheReasonIsLoggedOnce(@TempDir Path noDrivers) {
        FreshJvm bare = jvm().environment("OCL_ICD_VENDORS", noDrivers.toString())
                .environment("OCL_ICD_FILENAMES", "");
        String output = bare.run(Program.class).assertSuccess();
        assertContains(output, "plain gave 1 on JTP", "untranslatable gave 1 on JTP");
        assertEquals(1, count(output, "WARNING: "), output);
        assertContains(output, "OpenCL is not available: ");
        assertContains(bare.run(Program.class, "bc2cl.strict=true").assertSuccess(),
                "again threw com.aparapi.exception.AparapiKernelFailedException: OpenCL is not");
    }
}
