package classes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import support.FreshJvm;

/** Static initialisers have the effects that they have in the JVM. Each class is for one test. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InitialisersTest {
    static final List<String> LOG = new ArrayList<>();
    static final int[] SQUARES = new int[4];
    static final int[] PRIMES = {2, 3, 5, 7};
    static final int[] FILLED = new int[1];
    static int[] replaced = new int[1];
    static int counter;
    static int setting;

    static final class Mapping extends Kernel {
        int[] out = new int[4];
        final IntUnaryOperator function;

        Mapping(IntUnaryOperator function) {
            this.function = function;
        }

        @Override
        public void run() {
            out[getGlobalId()] = function.applyAsInt(getGlobalId());
        }
    }

    private static int[] onDevice(IntUnaryOperator function) {
        Mapping kernel = new Mapping(function);
        assertOnDevice(kernel.execute(4));
        return kernel.out;
    }

    private static int[] anywhere(int count, IntUnaryOperator function) {
        Mapping kernel = new Mapping(function);
        kernel.execute(count);
        return kernel.out;
    }

    /** Reaches, in a loop, an initialiser that reads and assigns this class's fields. */
    static final class UnderStrict {
        static final int STEP = setting + counter++;

        private UnderStrict() {
        }
    }

    public static void main(String[] arguments) {
        setting = 5;
        int[] out = onDevice(i -> {
            int sum = 0;
            for (int k = 0; k < i; k++) {
                sum += UnderStrict.STEP;
            }
            return sum;
        });
        System.out.print(Arrays.toString(out) + " " + counter);
    }

    @Test
    void underStrictEveryInitialiserRunsBeforeTheCall() {
        assertEquals("[0, 5, 10, 15] 1", new FreshJvm().options("-Dbc2cl.strict=true")
                .run(InitialisersTest.class).assertSuccess());
    }

    static final class WithoutFallback {
        static final int STEP = Integer.getInteger("tests.noSuchStep", 3);

        private WithoutFallback() {
        }
    }

    @Test
    @SuppressWarnings("deprecation")
    void soItDoesWhereFallingBackIsForbidden() {
        Mapping kernel = new Mapping(i -> i < 3 ? WithoutFallback.STEP : 0);
        kernel.setExecutionModeWithoutFallback(
                Kernel.EXECUTION_MODE.valueOf(kernel.getTargetDevice().getType().name()));
        assertOnDevice(kernel.execute(4));
        assertArrayEquals(new int[] {3, 3, 3, 0}, kernel.out);
    }

    static final class ReadsProperty {
        static final int VALUE = Integer.getInteger("tests.lateValue", 0);

        private ReadsProperty() {
        }
    }

    @Test
    void aPropertyIsNotReadEarly() {
        anywhere(4, i -> i > setting + 100 ? ReadsProperty.VALUE : 0);
        System.setProperty("tests.lateValue", "7");
        assertEquals(7, ReadsProperty.VALUE);
    }

    static int log(String name) {
        LOG.add(name);
        return 0;
    }

    static final class Squares {
        static {
            for (int i = 0; i < SQUARES.length; i++) {
                SQUARES[i] = i * i;
            }
            replaced = new int[7];
        }

        static int of(int i) {
            return SQUARES[i] + replaced.length;
        }
    }

    @Test
    void theKernelSeesWhatAnInitialiserChanges() {
        assertArrayEquals(new int[] {7, 8, 11, 16}, onDevice(i -> Squares.of(i)));
    }

    interface Plain {
        int UNUSED = log("Plain");
    }

    interface WithDefault extends Plain {
        int USED = log("WithDefault");

        default int one() {
            return 1;
        }
    }

    static class Parent {
        static int inherited = log("Parent");
    }

    static final class Child extends Parent implements WithDefault {
        static int own = log("Child");
    }

    static class Declaring {
        static int read = log("Declaring");
    }

    static final class Naming extends Declaring {
        static int own = log("Naming");
    }

    static final class Assigned {
        static int value = log("Assigned");
    }

    static final class Referenced {
        static int own = log("Referenced");

        static int twice(int i) {
            return 2 * i;
        }
    }

    @Test
    void everyKindOfUseCountsInItsOrder() {
        LOG.clear();
        assertArrayEquals(new int[] {1, 3, 5, 7}, onDevice(i -> {
            IntUnaryOperator twice = Referenced::twice;
            int unused = Naming.read;
            int result = new Child().one() + twice.applyAsInt(i);
            Assigned.value = 5;
            return result;
        }));
        assertEquals(List.of("Declaring", "Parent", "WithDefault", "Child", "Referenced",
                "Assigned"), LOG);
        assertEquals(5, Assigned.value);
    }

    static final class Counting {
        static {
            counter++;
        }

        static int of(int i) {
            return counter;
        }
    }

    @Test
    void oneThatNoWorkItemReachesDoesNotRun() {
        counter = 0;
        IntUnaryOperator function = i -> i == 3 ? Counting.of(i) : -1;
        assertArrayEquals(new int[] {-1, -1, -1, 0}, anywhere(3, function));
        assertEquals(0, counter);
        assertArrayEquals(new int[] {-1, -1, -1, 1}, anywhere(4, function));
        assertArrayEquals(new int[] {-1, -1, -1, 1}, onDevice(function));
    }

    static final class Snapshot {
        static final int SETTING = setting;
    }

    @Test
    void norDoesItReadTooEarly() {
        anywhere(4, i -> i > 9 ? Snapshot.SETTING : 0);
        setting = 12;
        assertEquals(12, Snapshot.SETTING);
    }

    static final class Late {
        static {
            counter += 10;
        }

        static void touch() {
        }
    }

    @Test
    void whatComesBeforeTheFirstUseSeesNoEffect() {
        counter = 1;
        assertEquals(111, anywhere(1, i -> {
            int before = counter;
            Late.touch();
            return 100 * before + counter;
        })[0]);
    }

    static final class Doubled {
        static final int VALUE = 2 * FILLED[0];
    }

    @Test
    void aTableThatTheKernelFillsIsReadAfterwards() {
        assertEquals(42, anywhere(1, i -> {
            FILLED[0] = 21;
            return Doubled.VALUE;
        })[0]);
    }

    static final class Hen {
        static final int AGE = Egg.AGE + 1;
    }

    static final class Egg {
        static final int AGE = Hen.AGE + 1;
    }

    @Test
    void aCycleStartsWhereTheWorkItemEntersIt() {
        assertEquals(2, anywhere(1, i -> i > 0 ? Hen.AGE : Egg.AGE)[0]);
    }

    enum Suit {
        HEARTS, SPADES;

        static final Map<String, Suit> BY_NAME = new HashMap<>();

        static {
            for (Suit suit : values()) {
                BY_NAME.put(suit.name(), suit);
            }
        }
    }

    static final class Tables {
        static final Logger LOGGER = Logger.getLogger(Tables.class.getName());
        static final int[] CUBES = IntStream.range(0, 4).map(i -> i * i * i).toArray();
        static final int[] NOISE = new Random(1).ints(4, 0, 1).toArray();
        static final char[] DIGITS = "0123".toCharArray();

        static int of(int i) {
            assert i >= 0;
            return CUBES[i] + NOISE[i] + DIGITS[i] - '0';
        }
    }

    static final class Derived {
        static final int[] TABLE = Arrays.copyOf(PRIMES, 4);

        static {
            for (int i = 0; i < TABLE.length; i++) {
                TABLE[i] *= PRIMES[i] + Tables.NOISE[i];
            }
        }
    }

    @Test
    void ordinaryHelpersStayOnTheDeviceWhereverTheyAreUsed() {
        assertArrayEquals(new int[] {0, 2, 25, 200}, onDevice(i -> {
            if (i == 3) {
                switch (Suit.values()[i % 2]) {
                    case SPADES: return 200;
                    default: return 100;
                }
            }
            return i == 1 ? Tables.of(i) : i == 2 ? Derived.TABLE[i] : 0;
        }));
    }

    static final class Broken {
        static final int SIZE = Integer.parseInt("many");

        static int of(int i) {
            return i;
        }
    }

    static final class Avoided {
        static final int SIZE = Integer.parseInt("few");
    }

    @Test
    void aFailureIsThrownAsTheJvmThrowsIt() {
        IntUnaryOperator function = i -> Broken.of(i);
        Throwable first =
                assertFailsWith(ExceptionInInitializerError.class, () -> anywhere(1, function));
        assertEquals(NumberFormatException.class, first.getCause().getClass());
        assertFailsWith(NoClassDefFoundError.class, () -> anywhere(1, function));
        assertArrayEquals(new int[] {0, 1, 2, 3}, anywhere(4, i -> i > 9 ? Avoided.SIZE : i));
    }

    static final class Eager {
        static final int[] EVENS = onDevice(i -> twice(i));

        static int twice(int i) {
            counter = 0;
            return 2 * i;
        }
    }

    @Test
    void aKernelMayUseTheClassThatItsCallerIsInitialising() {
        assertArrayEquals(new int[] {0, 2, 4, 6}, Eager.EVENS);
    }

    /** In a closed module fields are read through JNI, which waits for their class. */
    @Test
    void itsObjectsAreThenGatheredByTheCallerAlone(@TempDir Path folder) throws IOException {
        Path module = Files.writeString(folder.resolve("module-info.java"),
                "module cells { requires bc2cl; }");
        Path source = Files.writeString(folder.resolve("Cell.java"), """
                package cells;
                public class Cell {
                    static final Cell[] ALL = new Cell[200_000];
                    int value;
                    static {
                        java.util.Arrays.setAll(ALL, i -> new Cell());
                        bc2cl.Parallel.forEach(ALL.length, i -> ALL[i].value += i);
                    }
                    public static void main(String[] arguments) {
                        System.out.println(ALL[7].value);
                    }
                }""");
        Path classes = folder.resolve("classes");
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none",
                "-p", "" + Programs.LIBRARY, "-d", "" + classes, "" + module, "" + source));
        String output = new FreshJvm().limit(60).classPath("")
                .options("-Dbc2cl.strict=true", "-p", Programs.LIBRARY + ":" + classes, "-m")
                .run("cells/cells.Cell").assertSuccess();
        assertEquals("7", output.lines().reduce("", (earlier, last) -> last));
    }
}
