package reliability;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import stress.Additions;
import stress.Contention;
import stress.Crew;
import stress.ManyGrids;
import stress.Redeploy;
import support.FreshJvm;

/** Life in a server: threads, class loaders, leaks, and the end of the process. */
class ProcessTest {
    @TempDir
    Path coldCache;

    @Test
    void manyThreads() {
        new FreshJvm().run(Contention.class).assertSuccess();
    }

    @Test
    void oneKernelInManyGrids() {
        new FreshJvm().options("-Dbc2cl.strict=true").run(ManyGrids.class).assertSuccess();
    }

    @Test
    void applicationsUnloadAndMayEachBringTheJar() {
        new FreshJvm().run(Redeploy.class).assertSuccess();
    }

    @ParameterizedTest
    @Tag("long")
    @ValueSource(ints = {8, 17, 25})
    void onEachJdk(int version) {
        String output = Jdk.jvm(version).environment("XDG_CACHE_HOME", coldCache.toString())
                .run(Contention.class).assertSuccess();
        assertEquals(version >= 21, output.contains("virtual threads ran"), output);
        Jdk.jvm(version).run(Redeploy.class, "and unload the jar").assertSuccess();
        Jdk.jvm(version).options("-Dbc2cl.strict=true")
                .run(Additions.class, "shared", "" + coldCache.resolve("file")).assertSuccess();
    }

    @Test
    void nothingLeaks() {
        leaks("4000", "1000", "20");
    }

    @Test
    @Tag("long")
    void nothingLeaksInAMillionExecutions() {
        leaks("1000000", "100000", "2000");
    }

    /**
     * The tuner is off, as its few builds could wake the driver's compiler in mid-measurement. So
     * is the JVM's optimising compiler, which takes tens of megabytes whenever a method gets hot.
     * The fixed threshold has malloc give back PoCL's large blocks, which each arena would keep.
     */
    private static void leaks(String... counts) {
        System.out.print(Layer.jvm().environment("MALLOC_MMAP_THRESHOLD_", "131072")
                .options("-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch", "-Dbc2cl.tune=false",
                        "-XX:TieredStopAtLevel=1")
                .limit(1800).run(Leaks.class, counts).assertSuccess());
    }

    @Test
    void theJvmMayExitDuringABuild() {
        exit("false", "400", "exit");
    }

    /** As a GPU, the device is also tuned in the background. */
    @ParameterizedTest
    @Tag("long")
    @CsvSource({"false,return", "false,exit", "false,halt", "true,return", "true,exit"})
    void theJvmMayEndAtAnyMoment(String gpu, String how) {
        for (int delay = 100; delay < 4000; delay += delay / 2) {
            exit(gpu, String.valueOf(delay), how);
        }
    }

    private void exit(String gpu, String delay, String how) {
        FreshJvm.Result result = Layer.jvm().options("-Dgpu=" + gpu)
                .environment("XDG_CACHE_HOME", coldCache.resolve(delay).toString())
                .run(Exit.class, delay, how);
        assertEquals(how.equals("halt") ? "" : "The hook ran\n", result.output());
        assertEquals(how.equals("return") ? 0 : Exit.STATUS, result.status());
    }

    @Test
    void aThreadWithASmallStackCanBuild() {
        new FreshJvm().environment("XDG_CACHE_HOME", coldCache.toString()).run(DeepSource.class)
                .assertSuccess();
    }

    /** The driver's parser recurses for each level of nesting. */
    static final class DeepSource {
        public static void main(String[] arguments) {
            String source = "kernel void add(global int *values, int step) { values[0] += "
                    + "(1 + ".repeat(200) + "step" + ")".repeat(200) + "; }";
            int[] values = {1};
            new Crew(work -> new Thread(null, work, "small", 256 << 10)).start(1, () ->
                    OpenCLDevice.listDevices(null).get(0).bind(Scenario.Adder.class, source)
                            .add(Range.create(1), values, 2)).join();
            assertArrayEquals(new int[] {203}, values);
        }
    }
}
