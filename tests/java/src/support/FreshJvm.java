package support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Runs a program in a JVM of its own, for what happens once in a process: loading the driver,
 * reading properties, choosing a collector. It names the device that this JVM names, unless an
 * option names another. It is Java 8, for the tests that run there.
 */
public final class FreshJvm {
    private static final Path OWN_LAUNCHER =
            Paths.get(System.getProperty("java.home"), "bin", "java");

    private final ProcessBuilder builder = new ProcessBuilder().redirectErrorStream(true);
    private final List<String> options = new ArrayList<>();
    private String classPath = System.getProperty("java.class.path");
    private Path java = OWN_LAUNCHER;
    private int limitSeconds = 300;

    /** How a JVM ended, and all that it wrote to standard output and standard error. */
    public static final class Result {
        private final int status;
        private final String output;

        Result(int status, String output) {
            this.status = status;
            this.output = output;
        }

        public int status() {
            return status;
        }

        public String output() {
            return output;
        }

        /** Fails, showing the output, unless the status is 0. Returns the output. */
        public String assertSuccess() {
            if (status != 0) {
                throw new AssertionError("the JVM ended with status " + status + ":\n" + output);
            }
            return output;
        }
    }

    /** Adds JVM options, such as {@code -Dname=value}. */
    public FreshJvm options(String... added) {
        options.addAll(Arrays.asList(added));
        return this;
    }

    /** Sets an environment variable. */
    public FreshJvm environment(String name, String value) {
        builder.environment().put(name, value);
        return this;
    }

    /** Replaces the class path, which is at first that of this JVM. */
    public FreshJvm classPath(String path) {
        classPath = path;
        return this;
    }

    /** Replaces the launcher, which is at first that of this JVM. */
    public FreshJvm java(Path launcher) {
        java = launcher;
        return this;
    }

    /** Replaces the time limit, which is at first five minutes. */
    public FreshJvm limit(int seconds) {
        limitSeconds = seconds;
        return this;
    }

    /** Runs the main method of a class, and waits for it. */
    public Result run(Class<?> mainClass, String... arguments) {
        return run(mainClass.getName(), arguments);
    }

    /** Runs a main class or a source file, and waits for it. */
    public Result run(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(java.toString());
        command.addAll(Arrays.asList("-cp", classPath));
        if (java == OWN_LAUNCHER && !System.getProperty("java.version").startsWith("1.")) {
            command.add("--enable-native-access=ALL-UNNAMED");
        }
        command.add("-Dbc2cl.device=" + System.getProperty("bc2cl.device", "best"));
        command.addAll(options);
        command.add(program);
        command.addAll(Arrays.asList(arguments));
        try {
            Path log = Files.createTempFile("fresh-jvm", ".log");
            try {
                int status = await(builder.command(command).redirectOutput(log.toFile()).start());
                return new Result(
                        status, new String(Files.readAllBytes(log), StandardCharsets.UTF_8));
            } finally {
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A JVM that overruns the limit is killed, which shows in its status. */
    private int await(Process process) {
        try {
            if (!process.waitFor(limitSeconds, TimeUnit.SECONDS)) {
                process.destroyForcibly();
            }
            return process.waitFor();
        } catch (InterruptedException e) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
            throw new AssertionError("interrupted while waiting for a JVM", e);
        }
    }
}
