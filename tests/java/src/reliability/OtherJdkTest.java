package reliability;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the other folders' tests on the oldest and the newest JDK: all that compile for it. */
@Tag("long")
class OtherJdkTest {
    private static final String JUNIT = "/usr/share/java/junit-platform-console-standalone.jar";

    @ParameterizedTest
    @CsvSource({"8, 8, 100", "25, 17, 180"})
    void theTestsPass(int version, int release, int fewestFiles, @TempDir Path classes)
            throws IOException {
        List<Path> sources = new ArrayList<>(Stream.of("api", "engine", "buffers", "builtins",
                "faults", "hazards", "language", "library", "objects", "parallel", "pool",
                "programs", "stress", "support", "usage")
                .flatMap(folder -> Jdk.sourcesOf(folder).stream()).toList());
        sources.add(Jdk.SOURCES.resolve("reliability/PlainLauncher.java"));
        while (sources.removeAll(compile(sources, release, classes))) {
            assertTrue(sources.size() >= fewestFiles, "only these compile: " + sources);
        }
        String report = Jdk.jvm(version).classPath(Jdk.JAR + ":" + classes + ":" + JUNIT)
                .options("-ea", "-XX:TieredStopAtLevel=1", "-Dtests.buildRoot=" + Jdk.BUILD,
                        "-Dtests.sourceRoot=" + System.getProperty("tests.sourceRoot"))
                .limit(3600).run(PlainLauncher.class, "" + classes).assertSuccess();
        System.out.println("JDK " + version + ": " + sources.size() + " files, "
                + report.lines().reduce("", (earlier, last) -> last));
    }

    /** Returns the files that have errors. */
    private static List<Path> compile(List<Path> sources, int release, Path classes)
            throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        try (StandardJavaFileManager files =
                compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            compiler.getTask(null, files, found, List.of("--release", "" + release, "-g",
                    "-proc:none", "-Xmaxerrs", "100000", "-cp", Jdk.JAR + ":" + JUNIT,
                    "-d", "" + classes), null, files.getJavaFileObjectsFromPaths(sources)).call();
            return found.getDiagnostics().stream()
                    .filter(one -> one.getKind() == Diagnostic.Kind.ERROR)
                    .map(one -> files.asPath(one.getSource())).toList();
        }
    }
}
