package common;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Runs the parts of a benchmark that need a process to themselves. */
public final class Processes {
    /** The class path of bc2cl. */
    public static final String JAR = System.getenv("JAR");
    public static final String JDK_BIN = System.getProperty("java.home") + "/bin/";

    private Processes() {
    }

    /** A JVM with the options and the class path of this one. */
    public static ProcessBuilder java(Class<?> main, String... arguments) {
        return jvm(System.getProperty("java.class.path"), main, arguments);
    }

    /** A JVM with the options of this one, and the given class path in place of bc2cl's. */
    public static ProcessBuilder java(String library, Class<?> main, String... arguments) {
        return jvm(library + ":" + System.getenv("BENCHMARK_CLASSES"), main, arguments);
    }

    private static ProcessBuilder jvm(String classPath, Class<?> main, String... arguments) {
        ProcessBuilder jvm = new ProcessBuilder(JDK_BIN + "java", "-cp", classPath);
        jvm.command().addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        jvm.command().add(main.getName());
        jvm.command().addAll(List.of(arguments));
        // The input arguments include these, and an agent must not be loaded twice.
        jvm.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        return jvm;
    }

    /** Runs the command and gives what it printed. If it fails, the exception has that. */
    public static String output(ProcessBuilder command) throws IOException {
        Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String output = new String(process.getInputStream().readAllBytes()).strip();
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", command.command()) + " failed\n" + output);
        }
        return output;
    }
}
