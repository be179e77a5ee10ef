package jdk;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import support.OtherJdks;

/** Memory segments need a later Java than the tests are compiled for, so their program is apart. */
@Tag("long")
class SegmentsTest {
    @ParameterizedTest
    @ValueSource(strings = {"accessors", "misuse"})
    void onJdk25(String part) {
        Path source = JdkTest.SOURCES.resolveSibling("samples/Segments.java.txt");
        JdkTest.strictJvm().java(OtherJdks.launcher(25)).classPath("" + JdkTest.JAR)
                .options("-Dbc2cl.strict=" + part.equals("accessors"), "--source", "25")
                .run("" + source, part).assertSuccess();
    }
}
