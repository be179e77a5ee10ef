package fuzz;

import fuzz.Verdict.Kind;
import fuzz.generator.Program;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Compiles programs and has a {@link Comparison} process try them. For one thread. */
final class Judge implements AutoCloseable {
    private static final int LIMIT_SECONDS = 180;
    /** Drivers keep much of what they have built, so a process is replaced now and then. */
    private static final int KERNELS_PER_PROCESS = 100;
    /** Oclgrind only prints what it finds. */
    private static final Pattern FINDING = Pattern.compile("data race at|Invalid (read|write) of"
            + "|divergence detected|OpenCL runtime error detected|OCLGRIND FATAL ERROR");

    private final Path folder;
    private final Path libraries;
    /** Whether kernels run under {@code bc2cl.strict}, which allows no side exit but a throw. */
    private final boolean isStrict;
    private Process process;
    private BufferedReader answers;
    private int kernels;

    /** Works in {@code folder}, and compiles against the classes in {@code libraries}. */
    Judge(Path folder, Path libraries, boolean isStrict) {
        this.folder = folder;
        this.libraries = libraries;
        this.isStrict = isStrict;
    }

    /** The programs have consecutive seeds and the same launch. */
    Verdict judge(List<Program> programs) {
        try {
            Path source = folder.resolve(Program.CLASS_NAME + ".java");
            Files.writeString(source, Program.source(programs));
            ByteArrayOutputStream log = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler().run(null, log, log, "-g", "-nowarn",
                    "-proc:none", "-cp", libraries.toString(), source.toString());
            return status == 0 ? ask(programs.get(0).seed() + " " + programs.size() + "\n")
                               : new Verdict(Kind.INVALID, log.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Verdict ask(String request) throws IOException {
        if (process == null || ++kernels % KERNELS_PER_PROCESS == 0) {
            close();
            start();
        }
        process.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
        CompletableFuture<Void> watchdog = CompletableFuture.runAsync(
                process.toHandle()::destroyForcibly,
                CompletableFuture.delayedExecutor(LIMIT_SECONDS, TimeUnit.SECONDS));
        StringBuilder output = new StringBuilder();
        try {
            for (String line = answers.readLine(); line != null; line = answers.readLine()) {
                if (line.startsWith(Comparison.ANSWER)) {
                    Kind kind = Kind.valueOf(line.substring(Comparison.ANSWER.length()));
                    boolean isUnsound = kind == Kind.SAME && hasFinding(output);
                    return new Verdict(isUnsound ? Kind.UNSOUND : kind, output.toString().strip());
                }
                output.append(line).append('\n');
            }
        } finally {
            watchdog.cancel(false);
        }
        output.append("the JVM ended with status " + process.onExit().join().exitValue());
        close();
        return new Verdict(Kind.CRASH, output.toString());
    }

    /** An atomic on a real begins with a plain read, which the exchange that follows confirms. */
    static boolean hasFinding(CharSequence output) {
        return Pattern.compile("\n\n(?=\\S)").splitAsStream(output)
                .anyMatch(part -> FINDING.matcher(part).find() && !part.contains(" old = *cell;"));
    }

    private void start() throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp", System.getProperty("java.class.path"), "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC", "-XX:-CreateCoredumpOnCrash",
                "-XX:ErrorFile=" + folder.resolve("crash.log"), "-Dbc2cl.strict=" + isStrict,
                "-Dbc2cl.device=best")); // unless a property below names another
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith("bc2cl.")) {
                command.add("-D" + name + "=" + System.getProperty(name));
            }
            if (name.startsWith("bc2cl.internal.")) {
                command.add("-Dbc2cl.explain=true"); // to tell whether what is forced applied
            }
        }
        command.addAll(List.of(Comparison.class.getName(), folder.toString()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        process = builder.start();
        answers = process.inputReader(StandardCharsets.UTF_8);
    }

    /** Ends the process, which stops at the end of its input. */
    @Override
    public void close() throws IOException {
        if (process != null) {
            process.getOutputStream().close();
            process.onExit().join();
            answers.close();
            process = null;
        }
    }
}
