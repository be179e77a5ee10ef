package input;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;
import support.Computation;

/** A folder in which a test compiles the class Subject, and then translates or runs it. */
record Workshop(Path folder) {
    /** Half of what is promised, since a JVM keeps some of a thread's stack for itself. */
    private static final int STACK_KILOBYTES = 128;

    /** The command's status, standard output and standard error. */
    record Result(int status, String output, String errors) {
    }

    Workshop compile(Extremes.Program program) throws Exception {
        Path source = Files.writeString(folder.resolve("Subject.java"),
                "public class Subject extends support.Computation {\n" + program.members()
                        + "\n}\n" + program.otherClasses());
        StringWriter log = new StringWriter();
        PrintWriter out = new PrintWriter(log);
        int status = withStack(1 << 20, () -> ToolProvider.findFirst("javac").orElseThrow().run(
                out, out, "-g", "-proc:none", "-cp", System.getProperty("java.class.path"),
                "-d", folder.toString(), source.toString()));
        assertEquals(0, status, log::toString);
        return this;
    }

    void rewrite(String className, UnaryOperator<String> change) throws IOException {
        Path file = folder.resolve(className + ".class");
        Files.write(file, ClassBytes.rewrite(Files.readAllBytes(file), change).bytes());
    }

    static <T> T withStack(long kilobytes, Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(null, task, "stack of " + kilobytes + " KB", kilobytes << 10).start();
        return task.get();
    }

    Result translate() throws Exception {
        URL tests = Computation.class.getProtectionDomain().getCodeSource().getLocation();
        return command("-cp", Path.of(tests.toURI()).toString(), "Subject.class");
    }

    /** Runs bc2cl on a small stack. */
    Result command(String... arguments) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("sh", "-c",
                "ulimit -s " + STACK_KILOBYTES + " && exec \"$@\"", "sh",
                System.getProperty("tests.buildRoot") + "/cli/bc2cl"));
        words.addAll(List.of(arguments));
        Path output = folder.resolve("output");
        Path errors = folder.resolve("errors");
        int status = new ProcessBuilder(words).directory(folder.toFile())
                .redirectOutput(output.toFile()).redirectError(errors.toFile()).start().waitFor();
        return new Result(status, read(output), read(errors));
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    /**
     * The loader is left open, since the translator reads class files through it later. The other
     * classes are loaded now, for which the JVM itself needs a stack as deep as their supertypes.
     */
    Computation instantiate() throws Exception {
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        for (String file : folder.toFile().list((parent, name) -> name.endsWith(".class"))) {
            loader.loadClass(file.replace(".class", ""));
        }
        return (Computation) loader.loadClass("Subject").getConstructor().newInstance();
    }
}
