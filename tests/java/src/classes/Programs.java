package classes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The programs of this folder, compiled for a release of Java and packed for a JVM of its own. */
final class Programs {
    static final Path LIBRARY =
            Path.of(System.getProperty("tests.buildRoot"), "java-shim", "bc2cl.jar");

    private Programs() {
    }

    /** Returns the class files. */
    static List<Path> compile(Class<?> program, int release, Path folder) throws IOException {
        Path sources = Path.of(System.getProperty("tests.sourceRoot"), "tests/java/src");
        Path source = sources.resolve(program.getName().replace('.', '/') + ".java");
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, "--release",
                "" + release, "-g", "-proc:none", "-cp", "" + LIBRARY, "-sourcepath", "" + sources,
                "-d", "" + folder, "" + source));
        try (Stream<Path> files = Files.list(folder.resolve("classes"))) {
            return files.toList();
        }
    }

    static Path pack(Path jar, List<Path> classes, UnaryOperator<byte[]> edit) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", Agent.class.getName());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (Path file : classes) {
                out.putNextEntry(new JarEntry("classes/" + file.getFileName()));
                out.write(edit.apply(Files.readAllBytes(file)));
            }
        }
        return jar;
    }
}
