package compilers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.Kernel;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import support.FreshJvm;

/** The same sources, as other compilers, targets and debug options turn them into bytecode. */
class CompilersTest {
    private static final Path SAMPLES =
            Path.of(System.getProperty("tests.sourceRoot"), "tests", "java", "samples");

    @TempDir
    Path classes;

    static Stream<Arguments> javacOptions() {
        return IntStream.rangeClosed(8, 17).boxed().flatMap(release ->
                Stream.of("-g", "-g:none").map(debug -> Arguments.of(release, debug)));
    }

    @ParameterizedTest(name = "javac --release {0} {1}")
    @MethodSource("javacOptions")
    void javac(int release, String debug) throws Exception {
        String sample = release < 16 ? "Java8" : "Java16";
        tool("javac", arguments(sample, "--release", "" + release, debug));
        check(sample);
    }

    @ParameterizedTest(name = "ecj -{0} {1}")
    @CsvSource({"1.3, -g:none, Java1, true", "1.4, -g, Java1, true", "1.5, -g, Java1, false",
        "1.8, -g:none, Java8, false", "17, -g, Java16, false"})
    void ecj(String level, String debug, String sample, boolean subroutines) throws Exception {
        new FreshJvm().options("-XX:TieredStopAtLevel=1")
                .classPath("/usr/share/java/eclipse-jdt-core.jar")
                .run("org.eclipse.jdt.internal.compiler.batch.Main",
                        arguments(sample, "-" + level, debug))
                .assertSuccess();
        String listing = tool("javap", "-c", "-p", classes.resolve("Java1.class").toString());
        assertEquals(subroutines, listing.contains(": jsr "), "whether finally is a subroutine");
        check(sample);
    }

    private String[] arguments(String sample, String... options) throws Exception {
        URL jar = Kernel.class.getProtectionDomain().getCodeSource().getLocation();
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-nowarn", "-proc:none", "-cp", Path.of(jar.toURI()).toString(),
                "-sourcepath", SAMPLES.toString(), "-d", classes.toString(),
                SAMPLES + "/" + sample + ".java"));
        return arguments.toArray(String[]::new);
    }

    private static String tool(String name, String... arguments) {
        StringWriter log = new StringWriter();
        PrintWriter out = new PrintWriter(log);
        int status = ToolProvider.findFirst(name).orElseThrow().run(out, out, arguments);
        assertEquals(0, status, log.toString());
        return log.toString();
    }

    private void check(String sample) throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            Sample.assertSameAsJvm(loader.loadClass(sample));
        }
    }
}
