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
    static final Path SOURCES = Path.of(System.getProperty("tests.sourceRoot"), "tests/java/src");
    static final Path JAR = Path.of(System.getProperty("tests.buildRoot"), "java-shim/bc2cl.jar");

    static Stream<String> groups() {
        return Stream.of("Strings", "Containers", "Values", "Scratch", "Sharing", "Buffers",
                "Readers");
    }

    /** Their kernels take the longest to build. */
    private static Stream<String> slowGroups() {
        return Stream.of("Texts", "Times", "Messages", "BigNumbers");
    }

    static FreshJvm strictJvm() {
        String device = KernelManager.instance().bestDevice().getType().name();
        return new FreshJvm().limit(1200).options("-Dbc2cl.strict=true", "-Djava.awt.headless=true",
                "-Dbc2cl.device=" + device.toLowerCase(Locale.ROOT));
    }

    /** Compiles some classes of this package for Java 8, into a folder on that JVM's class path. */
    static FreshJvm jvmOf(int version, Path classes, Stream<String> names) {
        Stream<String> options = Stream.of("--release", "8", "-proc:none", "-cp", "" + JAR,
                "-sourcepath", "" + SOURCES, "-d", "" + classes);
        Stream<String> files = names.map(name -> SOURCES + "/jdk/" + name + ".java");
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null,
                Stream.concat(options, files).toArray(String[]::new)));
        FreshJvm jvm = strictJvm().classPath(JAR + ":" + classes);
        return version == Runtime.version().feature() ? jvm : jvm.java(OtherJdks.launcher(version));
    }

    @ParameterizedTest
    @MethodSource("groups")
    void thisJdk(String group) {
        strictJvm().run(Loops.class, group).assertSuccess();
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(ints = {8, 11, 17, 21, 25})
    void eachJdk(int version, @TempDir Path classes) {
        String[] all = Stream.concat(groups(), slowGroups()).toArray(String[]::new);
        jvmOf(version, classes, Stream.of(all)).run(Loops.class, all).assertSuccess();
    }
}
