package classes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import support.FreshJvm;
import support.OtherJdks;

/** Kernels run the code that agents have given the JVM, and not that of any file. */
class AgentTest {
    @TempDir
    Path folder;

    private static FreshJvm jvm(int version) {
        FreshJvm jvm = new FreshJvm().options("-XX:TieredStopAtLevel=1");
        return version == Runtime.version().feature() ? jvm : jvm.java(OtherJdks.launcher(version));
    }

    private void assertRunsLoadedCode(int version) throws IOException {
        List<Path> classes = Programs.compile(Agent.class, 8, folder);
        Path jar = Programs.pack(folder.resolve("program.jar"), classes, file -> file);
        Path next = Programs.pack(folder.resolve("next.jar"), classes, Agent::change);
        Files.setLastModifiedTime(next, FileTime.fromMillis(0));
        String output = jvm(version).classPath(jar + ":" + Programs.LIBRARY)
                .options("-javaagent:" + jar).run(Agent.class, "" + jar, "" + next).assertSuccess();
        assertEquals(List.of("AtLoad 42424242 42424242 device",
                "Repeatably 42424242 42424242 device", "PlainOnce 42424242 42424242 device",
                "CatchingOnce 42424242 42424242 Java", "Later 41414141 41414141 device",
                "Later 42424242 42424242 device", "pool 8 7", "Replaced 82828282 82828282 device"),
                output.lines().filter(line -> line.matches("\\w+ \\d+ \\d+.*")).toList(), output);
        // AtLoad and Repeatably show that REMEDY_AGENT works.
        assertTrue(output.contains("an agent has changed classes.Agent$CatchingOnce"), output);
    }

    @Test
    void afterAgentsAndAReplacedJar() throws IOException {
        assertRunsLoadedCode(Runtime.version().feature());
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(ints = {8, 11, 21, 25})
    void onOtherJdks(int version) throws IOException {
        assertRunsLoadedCode(version);
    }

    private Path jacocoAgent() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(
                Path.of("/usr/share/java/org.jacoco.agent.jar"))) {
            return Files.copy(jar.getPath("jacocoagent.jar"), folder.resolve("jacocoagent.jar"));
        }
    }

    private void assertCoveredRunsOnDevice(String classPath, String option) throws IOException {
        String output = new FreshJvm().classPath(classPath + ":" + Programs.LIBRARY)
                .options("-XX:TieredStopAtLevel=1", "-Dbc2cl.strict=true", option)
                .run(Covered.class).assertSuccess();
        assertEquals("true true 0", output.trim());
        String coverage = new String(Files.readAllBytes(folder.resolve("coverage")), "ISO-8859-1");
        assertTrue(coverage.contains("classes/Covered$Search"), "JaCoCo has seen nothing");
    }

    /** From release 11 on, JaCoCo fetches its flags with a dynamic constant. */
    @ParameterizedTest
    @ValueSource(ints = {8, 11})
    void underJacoco(int release) throws IOException {
        Programs.compile(Covered.class, release, folder);
        assertCoveredRunsOnDevice("" + folder,
                "-javaagent:" + jacocoAgent() + "=destfile=" + folder.resolve("coverage"));
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 11})
    void afterJacocoHasInstrumentedTheFiles(int release) throws Exception {
        List<URL> jars = new ArrayList<>();
        for (String name : List.of("org.jacoco.core", "org.jacoco.agent.rt", "asm-all")) {
            jars.add(Path.of("/usr/share/java", name + ".jar").toUri().toURL());
        }
        try (URLClassLoader jacoco = new URLClassLoader(jars.toArray(new URL[0]))) {
            Class<?> type = jacoco.loadClass("org.jacoco.core.instr.Instrumenter");
            Object instrumenter = type.getConstructors()[0].newInstance(jacoco
                    .loadClass("org.jacoco.core.runtime.OfflineInstrumentationAccessGenerator")
                    .getConstructor().newInstance());
            Method instrument = type.getMethod("instrument", byte[].class, String.class);
            for (Path file : Programs.compile(Covered.class, release, folder)) {
                Files.write(file,
                        (byte[]) instrument.invoke(instrumenter, Files.readAllBytes(file), ""));
            }
        }
        assertCoveredRunsOnDevice(folder + ":" + jacocoAgent(),
                "-Djacoco-agent.destfile=" + folder.resolve("coverage"));
    }
}
