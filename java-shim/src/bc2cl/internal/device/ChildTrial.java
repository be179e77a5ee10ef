package bc2cl.internal.device;

import bc2cl.internal.jni.Native;
import bc2cl.internal.jni.NativeLibrary;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * On a system where bc2cl has never been run, the drivers are first loaded and tried in a child
 * process, so that a crash cannot end the program. That happens once for each release of the
 * system, with which its drivers come. Unless the child survives, no driver enters this process.
 */
final class ChildTrial {
    private static final String PROPERTY = "bc2cl.childTrial";
    private static final int LONGEST_SECONDS = 120;
    /** No status with which a driver or the launcher is likely to end. */
    private static final int SURVIVED = 90;
    /** Those of the signals for faults and for abort, on Linux and macOS. Others may not recur. */
    private static final List<Integer> CRASHES = Arrays.asList(132, 133, 134, 135, 136, 138, 139);

    private int status;

    private ChildTrial() {}

    /** Call before the devices are listed, with the native library loaded. */
    static void runIfNeeded() {
        String wanted = System.getProperty(PROPERTY);
        if (wanted == null ? !System.getProperty("os.name").startsWith("Mac")
                : wanted.trim().equalsIgnoreCase("false")) {
            return;
        }
        String problem = new ChildTrial().findProblem();
        if (problem != null) {
            Native.ruleOutDrivers("the drivers are first tried in a child process, which " + problem
                    + ". To try again, delete bc2cl's disk cache. To load them all the same, "
                    + "give -D" + PROPERTY + "=false");
        }
    }

    private String findProblem() {
        String system = System.getProperty("os.name") + " " + System.getProperty("os.version") + " "
                + System.getProperty("os.arch");
        status = Native.cachedChildStatus(system);
        if (status == 0) {
            try {
                NativeLibrary.withFile(this::runChild);
            } catch (IOException | UncheckedIOException | SecurityException failure) {
                return "could not be run (" + failure.getMessage() + ")";
            }
            if (status == SURVIVED || CRASHES.contains(status)) {
                Native.cacheChildStatus(system, status);
            }
        }
        String fate = CRASHES.contains(status) ? "crashed" : "ended early";
        return status == SURVIVED ? null : fate + ", with status " + status;
    }

    private void runChild(File library) {
        ProcessBuilder builder = new ProcessBuilder(
                Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+SuppressFatalErrorMessage",
                "-agentpath:" + library + "=" + SURVIVED, "-version");
        // These are meant for the program, and may name agents that wait for a debugger.
        builder.environment().keySet().removeAll(
                Arrays.asList("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"));
        File nowhere = new File(File.separatorChar == '/' ? "/dev/null" : "NUL");
        try {
            status = await(builder.redirectErrorStream(true).redirectOutput(nowhere).start());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure.getMessage(), failure);
        }
    }

    /** An interrupt is kept for the caller, since giving up would cost it the devices for good. */
    private static int await(Process child) throws IOException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(LONGEST_SECONDS);
        boolean isInterrupted = false;
        while (child.isAlive() && deadline - System.nanoTime() > 0) {
            try {
                child.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            } catch (InterruptedException interrupt) {
                isInterrupted = true;
            }
        }
        if (isInterrupted) {
            Thread.currentThread().interrupt();
        }
        if (child.isAlive()) {
            child.destroyForcibly();
            throw new IOException("it gave no answer in " + LONGEST_SECONDS + " seconds");
        }
        return child.exitValue();
    }
}
