package reliability;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import support.FreshJvm;
import support.OtherJdks;

/** Other JDKs, from conda-forge, and the programs of {@code stress} compiled for them. */
final class Jdk {
    static final Path SOURCES = Path.of(System.getProperty("tests.sourceRoot"), "tests/java/src");
    static final Path BUILD = Path.of(System.getProperty("tests.buildRoot"));
    static final Path JAR = BUILD.resolve("java-shim/bc2cl.jar");

    private static Path stressClasses;

    private Jdk() {
    }

    /** A JVM of this version that has the jar and the programs on its class path. */
    static FreshJvm jvm(int version) {
        FreshJvm jvm = new FreshJvm().classPath(JAR + ":" + stressClasses());
        if (version > 8) {
            jvm.options("--enable-native-access=ALL-UNNAMED");
        }
        return version == Runtime.version().feature() ? jvm : jvm.java(OtherJdks.launcher(version));
    }

    private static synchronized Path stressClasses() {
        if (stressClasses == null) {
            Path classes = BUILD.resolve("tests/java/stress-8.classes");
            List<String> arguments = new ArrayList<>(List.of("--release", "8", "-proc:none",
                    "-cp", "" + JAR, "-sourcepath", "" + SOURCES, "-d", "" + classes));
            sourcesOf("stress").forEach(source -> arguments.add("" + source));
            assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null,
                    arguments.toArray(new String[0])));
            stressClasses = classes;
        }
        return stressClasses;
    }

    static List<Path> sourcesOf(String folder) {
        try (Stream<Path> files = Files.walk(SOURCES.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(".java")).sorted().toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
