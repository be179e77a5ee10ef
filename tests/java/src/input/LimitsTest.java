package input;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.CompileFailedException;
import input.Extremes.Program;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import support.Computation;

/** Within the limits a small stack is enough. Past them comes a refusal that names the limit. */
class LimitsTest {
    private static final int PROMISED_STACK_KILOBYTES = 256;

    @TempDir
    Path folder;

    /** Each is deeper than the bound on some recursion in the translator. */
    static Stream<Program> deep() {
        return Stream.of(Extremes.nestedIfs(1500), Extremes.nestedLoops(300),
                Extremes.nestedHandlers(120), Extremes.elseIfs(2000), Extremes.conditions(4000),
                Extremes.nestedExpression(5000), Extremes.cases(500), Extremes.dimensions(255),
                Extremes.callChain(1000), Extremes.callTree(18, "x++;"),
                Extremes.mutualRecursion(100), Extremes.hierarchy(95),
                Extremes.fieldChain(300, true), Extremes.fieldChain(300, false),
                Extremes.nestedAnnotations(60));
    }

    @ParameterizedTest
    @MethodSource("deep")
    void translatesOnASmallStack(Program program) throws Exception {
        Workshop.Result result = new Workshop(folder).compile(program).translate();
        assertEquals(0, result.status(), result.errors());
        assertTrue(result.output().contains("kernel void Subject_run("));
    }

    private void assertRunsOnASmallStack(Program program) throws Exception {
        Computation computation = new Workshop(folder).compile(program).instantiate();
        Workshop.withStack(PROMISED_STACK_KILOBYTES, () -> computation.assertSameAsJvm(8));
    }

    @Test
    void aThreadWithASmallStackRunsDeepCode() throws Exception {
        assertRunsOnASmallStack(Extremes.nestedIfs(150));
    }

    /** Left to itself, PoCL would make a copy of the leaf for each chain of calls. */
    @Test
    void aCallTreeWithAnIdInItsLeafIsBuilt() throws Exception {
        assertRunsOnASmallStack(Extremes.callTree(16, "x += getGlobalId() >> 30;"));
    }

    @Test
    void aCallTreeThatPoclWouldWalkForDaysIsRefused() throws Exception {
        Computation tree = new Workshop(folder).compile(Extremes.callTree(40, "")).instantiate();
        Device cpu = OpenCLDevice.listDevices(Device.TYPE.CPU).get(0);
        Exception refusal = assertThrows(CompileFailedException.class, () -> tree.compile(cpu));
        assertTrue(refusal.getMessage().contains("with every call inlined"), refusal::toString);
    }

    @Tag("long")
    @ParameterizedTest
    @MethodSource("deep")
    void aThreadWithASmallStackRuns(Program program) throws Exception {
        assertRunsOnASmallStack(program);
    }

    static Stream<Arguments> excessive() {
        return Stream.of(Arguments.of(Extremes.hierarchy(150), "more than 100 deep"),
                Arguments.of(Extremes.nestedAnnotations(70), "nested more than 64 deep"),
                Arguments.of(Extremes.callTree(40, "localBarrier();"), "lead to a barrier"),
                Arguments.of(Extremes.allocations(4200), "4096 kinds of object"),
                Arguments.of(Extremes.operations(4, 100), "2000000 operations"));
    }

    private static void assertRefused(Workshop.Result result, String limit) {
        assertEquals(1, result.status(), result.errors());
        assertTrue(result.errors().contains(limit), result.errors());
    }

    @ParameterizedTest
    @MethodSource("excessive")
    void isRefused(Program program, String limit) throws Exception {
        assertRefused(new Workshop(folder).compile(program).translate(), limit);
    }

    /** Which of the two caps comes first depends on the machine. */
    @Tag("long")
    @Test
    void whatNoOtherLimitCatchesMeetsTheCapOnMemoryOrTime() throws Exception {
        Workshop workshop = new Workshop(folder).compile(Extremes.mutualRecursion(2000));
        assertRefused(workshop.translate(), "translating it takes more than");
    }

    @Test
    void aClassFileIsTooLarge() throws Exception {
        try (RandomAccessFile file = new RandomAccessFile(folder + "/Large.class", "rw")) {
            file.setLength((64 << 20) + 1);
        }
        assertRefused(new Workshop(folder).command("Large.class"), "larger than 64 MB");
    }

    private Workshop.Result translateJar(int entries, byte[] contents) throws Exception {
        try (ZipOutputStream jar = openJar()) {
            jar.setLevel(Deflater.BEST_SPEED);
            for (int i = 0; i < entries; i++) {
                jar.putNextEntry(new ZipEntry(i + ".class"));
                jar.write(contents);
            }
        }
        return new Workshop(folder).command("large.jar");
    }

    private ZipOutputStream openJar() throws IOException {
        return new ZipOutputStream(
                new BufferedOutputStream(Files.newOutputStream(folder.resolve("large.jar"))));
    }

    @Tag("long")
    @Test
    void aJarHasTooManyEntries() throws Exception {
        assertRefused(translateJar(1_000_001, new byte[0]), "more than 1000000 entries");
    }

    @Tag("long")
    @Test
    void aJarInflatesTooFar() throws Exception {
        assertRefused(translateJar(17, new byte[64 << 20]), "add up to more than 1024 MB");
    }
}
