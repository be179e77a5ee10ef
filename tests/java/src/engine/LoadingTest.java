package engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.internal.device.Platform;
import com.aparapi.Kernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import support.FreshJvm;

/** Starting up in a new JVM, with and without the parts that a device needs. */
class LoadingTest {
    @TempDir
    Path folder;

    static final class Squares {
        public static void main(String[] arguments) {
            int[] out = new int[4];
            Kernel kernel = new Kernel() {
                @Override
                public void run() {
                    out[getGlobalId()] = getGlobalId() * getGlobalId();
                }
            }.execute(4);
            System.out.println("answer " + out[3] + " on device " + kernel.isRunningCL());
            System.out.println("reason " + Platform.unavailableReason());
        }
    }

    private static void assertRunsInJava(FreshJvm jvm, String reason) {
        String output = jvm.run(Squares.class).assertSuccess();
        assertTrue(output.contains("answer 9 on device false"), output);
        assertTrue(output.substring(output.lastIndexOf("reason ")).contains(reason), output);
    }

    private static void assertRunsOnADevice(FreshJvm jvm) {
        String output = jvm.run(Squares.class).assertSuccess();
        assertTrue(output.contains("answer 9 on device true"), output);
    }

    @Test
    void withoutADriver() {
        assertRunsInJava(new FreshJvm().environment("OCL_ICD_VENDORS", folder.toString()),
                "no OpenCL driver");
    }

    @Test
    void withoutAWorkingLoader() throws IOException {
        Files.createFile(folder.resolve("libOpenCL.so.1"));
        Files.createFile(folder.resolve("libnvidia-opencl.so.1"));
        assertRunsInJava(new FreshJvm().environment("LD_LIBRARY_PATH", folder.toString()),
                "libOpenCL.so.1");
    }

    @Test
    void withoutALibraryForTheMachine() {
        assertRunsInJava(new FreshJvm().options("-Dos.arch=abacus"), "library for linux-abacus");
    }

    @Test
    void anotherFolderStandsInForAMissingTemporaryOne() {
        assertRunsOnADevice(new FreshJvm().options("-Djava.io.tmpdir=" + folder.resolve("none")));
    }

    @Test
    void anInstalledLibraryServesAMachineThatTheJarHasNoneFor() {
        String installed = "-Djava.library.path=" + System.getProperty("tests.buildRoot") + "/jni";
        assertRunsOnADevice(new FreshJvm().options("-Dos.arch=abacus", installed));
    }

    @Test
    void aSourceFileRunsCleanlyUnderTheJniCheckerAndLeavesNoFiles() throws IOException {
        Path source = Files.writeString(folder.resolve("Main.java"), """
                public class Main {
                    record Cell(int value) {}
                    public static void main(String[] arguments) {
                        int[][] rows = {{1, 2}, {3}};
                        Cell[] cells = new Cell[2];
                        java.util.function.IntUnaryOperator twice = n -> 2 * n;
                        var kernel = new com.aparapi.Kernel() {
                            public void run() {
                                int i = getGlobalId();
                                cells[i] = new Cell(twice.applyAsInt(rows[i][0]));
                            }
                        }.execute(2, 3);
                        try {
                            kernel.execute(3);
                        } catch (RuntimeException fault) {
                            System.out.println(fault.getCause().getMessage());
                        }
                        System.out.println(cells[1] + " " + kernel.isRunningCL());
                    }
                }""");
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        FreshJvm jvm = new FreshJvm().options("-Xcheck:jni", "-Djava.io.tmpdir=" + temporary,
                "--enable-native-access=ALL-UNNAMED");
        assertEquals(List.of("Index 2 out of bounds for length 2", "Cell[value=6] true"),
                jvm.run(source.toString()).assertSuccess().lines().toList());
        try (Stream<Path> left = Files.list(temporary)) {
            assertEquals(List.of(), left.toList());
        }
    }
}
