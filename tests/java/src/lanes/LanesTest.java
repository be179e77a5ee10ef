package lanes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import support.FreshJvm;

/** Work-items in the lanes of vectors. What each launch was, is read from its explanation. */
class LanesTest {
    private static final String IN_LANES = " work-items in the lanes of vectors";

    static final class Histogram extends Kernel {
        final int[] data = new Random(1).ints(100_003, 0, 50).toArray();
        final int[] bins = new int[50];

        @Override
        public void run() {
            int value = data[getGlobalId()];
            if (value % 7 != 0) {
                atomicAdd(bins, value, value);
            }
        }

        public static void main(String[] arguments) {
            Histogram kernel = new Histogram();
            int[] expected = new int[50];
            IntStream.of(kernel.data).filter(x -> x % 7 != 0).forEach(x -> expected[x] += x);
            assertOnDevice(kernel.execute(kernel.data.length));
            assertExact(expected, kernel.bins, "bins");
        }
    }

    /** Its groups come in more sizes than it gets variants. */
    static final class Reversal extends Kernel {
        final int[] out = new int[2 * 3 * 5 * 7 * 8];
        @Local final int[] ids = new int[16];

        @Override
        public void run() {
            ids[getLocalId()] = getGlobalId();
            localBarrier();
            out[getGlobalId()] = ids[getLocalSize() - 1 - getLocalId()];
        }

        public static void main(String[] arguments) {
            Reversal kernel = new Reversal();
            int count = kernel.out.length;
            for (int size : new int[] {16, 2, 3, 5, 7, 8, 16}) {
                assertOnDevice(kernel.execute(Range.create(count, size)));
                assertExact(IntStream.range(0, count).map(i -> i - 2 * (i % size) + size - 1)
                        .toArray(), kernel.out, "in groups of " + size + ", out");
            }
        }
    }

    @BeforeAll
    static void needACpu() {
        assumeTrue(new Histogram().getTargetDevice().getType() == Device.TYPE.CPU);
    }

    private static String explained(Class<?> program, String... options) {
        return new FreshJvm().options("-XX:TieredStopAtLevel=1", "-Dbc2cl.explain=true")
                .options(options).run(program).assertSuccess();
    }

    private static List<String> linesWith(String output, String part) {
        return output.lines().filter(line -> line.contains(part)).collect(Collectors.toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 16})
    void lanesThatGoDifferentWaysGiveTheJvmsAnswers(int lanes) {
        String output = explained(Divergent.class, "-Dbc2cl.internal.lanes=" + lanes);
        assertEquals(Divergent.KERNELS, linesWith(output, " " + lanes + IN_LANES).size(), output);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 16})
    void loadsWithShortStepsGiveTheJvmsAnswers(int lanes) {
        String output = explained(SpacedLoads.class, "-Dbc2cl.device=cpu",
                "-Dbc2cl.internal.lanes=" + lanes);
        assertEquals(2, linesWith(output, " " + lanes + IN_LANES).size(), output);
    }

    /** The line on the variant of the first launch after the announcement. */
    private static String variantOf(String output, String loop) {
        return linesWith(output.substring(output.indexOf("Running " + loop + "\n")), "Variant:")
                .get(0);
    }

    private static void checkForms(int lanes) {
        String output = explained(Forms.class, "-Dbc2cl.device=cpu",
                "-Dbc2cl.internal.lanes=" + lanes);
        String tiles = ", each lane's row moved through tiles";
        String inStep = ", 4 rows in step that share their loads";
        Map<String, List<String>> loops = Map.of(
                tiles, List.of("even rows", "uneven rows", "a window", "a check in the loop",
                        "a fault", "an exit"),
                "", List.of("a carried dependence", "a break"),
                ", running down columns" + tiles, List.of("a transpose"),
                inStep, List.of("a product"),
                inStep + tiles, List.of("more loads than a panel holds"),
                ", small branches as selects", List.of("a forest"));
        loops.forEach((form, names) -> names.forEach(loop -> assertEquals(
                "  Variant: general, " + lanes + IN_LANES + form + ".", variantOf(output, loop),
                loop)));
        for (String why : List.of("it may end early", "it writes an array that it also uses")) {
            assertTrue(output.contains("would gain by tiles has none, because " + why), output);
        }
    }

    @Test
    void eachFormGivesTheJvmsAnswers() {
        checkForms(8);
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(ints = {4, 16})
    void eachFormGivesTheJvmsAnswersWithOtherLanes(int lanes) {
        checkForms(lanes);
    }

    @Test
    void independentTripsAndIntegerSumsAlongRowsAreLeftToTheDriver() {
        List<String> variants = linesWith(new FreshJvm()
                .options("-Dbc2cl.explain=true", "-Dbc2cl.device=cpu").run(ByteRows.class)
                .assertSuccess(), "Variant:");
        assertEquals("  Variant: general.", variants.get(0));
        assertTrue(variants.get(1).contains("through tiles"), variants.get(1));
        assertEquals("  Variant: general.", variants.get(2));
    }

    @Test
    void gathersStartScalarAndLanesAreTriedOnASlice(@TempDir Path cache) {
        String output = new FreshJvm().options("-Dbc2cl.explain=true", "-Dbc2cl.device=cpu")
                .environment("XDG_CACHE_HOME", cache.toString()).run(SparseRows.class)
                .assertSuccess();
        assertEquals("  Variant: general.", linesWith(output, "Variant:").get(0));
        assertTrue(output.contains("because its lanes would mostly gather"), output);
        assertTrue(output.contains("Trial: with "), output);
    }

    @Test
    void checksThatJoinALoopsLimitFailWhereTheJvmsDo() {
        String output =
                explained(CounterChecks.class, "-Dbc2cl.device=cpu", "-Dbc2cl.internal.lanes=1");
        assertTrue(output.contains("Still checked") && !output.contains(IN_LANES), output);
    }

    @Test
    void manyLoadsUnderMasksBecomeSelectsOrStayScalar() {
        String output = explained(Forests.class, "-Dbc2cl.device=cpu");
        assertTrue(linesWith(output, "Variant:").get(0).contains("branches as selects"), output);
        assertTrue(output.contains("because vector code would take seconds to build"), output);
    }

    @Test
    void transcendentalsHaveTheSameBitsInScalarAndVectorCode() {
        String vector = explained(Transcendentals.class);
        String scalar = explained(Transcendentals.class, "-Dbc2cl.internal.lanes=1");
        assertTrue(vector.contains(IN_LANES) && !scalar.contains(IN_LANES), vector + scalar);
        assertEquals(1, linesWith(vector, "digest ").size(), vector);
        assertEquals(linesWith(scalar, "digest "), linesWith(vector, "digest "));
    }

    @Test
    void eachBoxMayGatherItsOwnAtomics() {
        String output = explained(Histogram.class, "-Dbc2cl.internal.lanes=8",
                "-Dbc2cl.internal.variant=2");
        assertTrue(output.contains("8" + IN_LANES + ", atomics gathered in each box"), output);
    }

    @Test
    void groupsThatKeepChangingInSizeEndUpScalar() {
        String output = explained(Reversal.class);
        assertTrue(output.contains(IN_LANES), output);
        assertTrue(output.contains("It stays scalar, because its groups"), output);
    }
}
