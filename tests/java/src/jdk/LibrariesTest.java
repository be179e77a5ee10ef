package jdk;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The loops are compiled here, so that the other tests need none of these libraries. */
@Tag("long")
class LibrariesTest {
    @Test
    void runOnADeviceAsTheyAre(@TempDir Path folder) throws IOException {
        String path = Stream.of("bcprov", "commons-lang3", "commons-math3", "commons-text", "guava",
                        "jts-core", "lz4-java", "vecmath")
                .map(name -> "/usr/share/java/" + name + ".jar")
                .collect(Collectors.joining(":", JdkTest.JAR + ":" + folder + ":", ""));
        Path source = Files.copy(JdkTest.SOURCES.resolveSibling("samples/Libraries.java.txt"),
                folder.resolve("Libraries.java"));
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none",
                "-cp", path, "-d", "" + folder, "" + source,
                "" + JdkTest.SOURCES.resolve("jdk/Loops.java")));
        JdkTest.strictJvm().classPath(path).run(Loops.class, "Libraries").assertSuccess();
    }
}
