package engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import support.FreshJvm;

/** The device runs the code that the JVM has loaded, wherever that came from. */
class ClassSourceTest {
    @TempDir
    Path folder;

    /** Writes a class engine.Times that multiplies by the factor, and gives its bytes. */
    private byte[] compile(int factor) throws IOException {
        Path source = Files.writeString(folder.resolve("Times.java"), """
                package engine;
                public class Times implements java.util.function.IntUnaryOperator {
                    public int applyAsInt(int n) { return n * %d; }
                }""".formatted(factor));
        assertEquals(0, ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", folder.toString(), source.toString()));
        return Files.readAllBytes(folder.resolve("engine/Times.class"));
    }

    /** Defines from memory, though its resources are the files in the folder. */
    private Class<?> define(byte[] bytes) throws IOException {
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}) {
            final Class<?> defined = defineClass(null, bytes, 0, bytes.length);
        }.defined;
    }

    private static SessionTest.Mapping kernel(Class<?> function) throws Exception {
        SessionTest.Mapping kernel = new SessionTest.Mapping();
        kernel.function = (IntUnaryOperator) function.getConstructor().newInstance();
        return kernel;
    }

    private static int factorOnDevice(Class<?> function) throws Exception {
        SessionTest.Mapping kernel = kernel(function);
        new Runner(kernel).run(1);
        return kernel.out[0] - 1;
    }

    @Test
    void classesOfOneNameFromMemoryAreToldApart() throws Exception {
        Class<?> three = define(compile(3));
        Class<?> five = define(compile(5));
        assertEquals(3, factorOnDevice(three));
        assertEquals(5, factorOnDevice(five));
        assertEquals(3, factorOnDevice(three));
    }

    @Test
    void aFileThatWasCompiledAgainIsNotBelieved() throws Exception {
        compile(7);
        try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Class<?> loaded = loader.loadClass("engine.Times");
            compile(8);
            assertEquals(7, factorOnDevice(loaded));
        }
    }

    @Test
    void aKernelClassDoesNotKeepAnotherLoaderAlive() throws Exception {
        Class<?> function = define(compile(3));
        assertEquals(3, factorOnDevice(function));
        WeakReference<ClassLoader> loader = new WeakReference<>(function.getClassLoader());
        function = null;
        assertTrue(Runner.isCollected(loader));
    }

    @Test
    void aMethodThatJshellRedefinesInPlaceIsTranslatedAgain() throws IOException {
        Path script = Files.writeString(folder.resolve("script.jsh"), """
                int[] out = new int[1];
                int answer() { return 1; }
                var kernel = new com.aparapi.Kernel() { public void run() { out[0] = answer(); } };
                void show() { System.out.print(kernel.execute(1).isRunningCL() + " " + out[0]); }
                show();
                show();
                int answer() { return 2; }
                show();
                /exit
                """);
        // JShell splits the class path of its second JVM at spaces, which a checkout may have.
        Path built = Path.of(System.getProperty("tests.buildRoot"), "java-shim", "bc2cl.jar");
        String jar = Files.copy(built, folder.resolve("bc2cl.jar")).toString();
        String output = new FreshJvm()
                .options("-XX:TieredStopAtLevel=1", "-Djava.util.prefs.userRoot=" + folder, "-m")
                .run("jdk.jshell/jdk.internal.jshell.tool.JShellToolProvider", "--class-path", jar,
                        "--execution", "jdi:launch(true),hostname(127.0.0.1),timeout(100000)",
                        script.toString())
                .assertSuccess();
        assertTrue(output.contains("true 1true 1true 2"), output);
    }

    @Test
    void aHiddenClassThatIsNoLambdaIsRefused() throws Exception {
        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(compile(3), true).lookupClass();
        String reason = new Runner(kernel(hidden)).failure(1).getMessage();
        assertTrue(reason.contains("hidden class"), reason);
    }
}
