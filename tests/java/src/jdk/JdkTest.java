package jdk;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.internal.kernel.KernelManager;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import support.FreshJvm;
import support.OtherJdks;

/** The JDK's own code gives the same results on a device. */
class JdkTest {
    static Stream<String> groups() {
        return Stream.of("Strings", "Containers", "Values", "Scratch", "Sharing");
    }

    private static FreshJvm strictJvm() {
        String device = KernelManager.instance().bestDevice().getType().name();
        return new FreshJvm().limit(600).options("-Dbc2cl.strict=true", "-Djava.awt.headless=true",
                "-Dbc2cl.device=" + device.toLowerCase(Locale.ROOT));
    }

    @ParameterizedTest
    @MethodSource("groups")
    void thisJdk(String group) {
        strictJvm().run(Loops.class, group).assertSuccess();
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(ints = {8, 11, 21, 25})
    void otherJdk(int version, @TempDir Path classes) {
        Path sources = Path.of(System.getProperty("tests.sourceRoot"), "tests/java/src");
        Path jar = Path.of(System.getProperty("tests.buildRoot"), "java-shim/bc2cl.jar");
        Stream<String> options = Stream.of("--release", "8", "-proc:none", "-cp", "" + jar,
                "-sourcepath", "" + sources, "-d", "" + classes);
        Stream<String> files = groups().map(group -> sources + "/jdk/" + group + ".java");
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null,
                Stream.concat(options, files).toArray(String[]::new)));
        strictJvm().java(OtherJdks.launcher(version)).classPath(jar + ":" + classes)
                .run(Loops.class, groups().toArray(String[]::new)).assertSuccess();
    }
}
