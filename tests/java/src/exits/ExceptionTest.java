package exits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;
import support.FreshJvm;

/** An exception that the kernel does not catch is the JVM's own. */
class ExceptionTest {
    static final class BadRow extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final int row;
        final transient List<Object> context = new ArrayList<>();

        BadRow(int row, Throwable cause) {
            super(cause);
            this.row = row;
            context.add(this);
        }

        @Override
        public String getMessage() {
            return "bad row " + row;
        }
    }

    private static Throwable thrownBy(Place place, int count, IntConsumer body) {
        Throwable[] thrown = new Throwable[1];
        place.run(() -> thrown[0] = assertThrows(AparapiKernelFailedException.class,
            () -> Parallel.forEach(count, body)).getCause());
        return thrown[0];
    }

    private static void check(int row) {
        if (row == 41) {
            throw new BadRow(row, new ArithmeticException("weight " + row / 2f));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void itHasItsFieldsCauseAndFrames(Place place) {
        BadRow thrown = assertInstanceOf(BadRow.class, thrownBy(place, 100, i -> check(i)));
        assertEquals("bad row 41", thrown.getMessage());
        assertEquals("weight 20.5", thrown.getCause().getMessage());
        assertEquals(List.of(thrown), thrown.context);
        assertEquals("check", thrown.getStackTrace()[0].getMethodName());
        assertTrue(thrown.getStackTrace()[1].getMethodName().startsWith("lambda$"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void whatCameBeforeItHappensOnce(Place place) {
        int[] counts = new int[100];
        thrownBy(place, counts.length, i -> {
            try {
                counts[i]++;
                check(i);
            } finally {
                counts[i] += 10;
            }
        });
        assertEquals(11, counts[41]);
        assertTrue(Arrays.stream(counts).allMatch(count -> count == 0 || count == 11));
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void oneThatTheHostMadeKeepsItsIdentity(Place place) {
        RuntimeException made = new IllegalStateException();
        assertSame(made, thrownBy(place, 100, i -> {
            if (i == 3) {
                throw made;
            }
        }));
    }

    @Test
    void oneThatTheHostMadeMayBeCaught() {
        RuntimeException made = new IllegalStateException();
        int[] out = new int[100];
        Place.SHARED.run(() -> Parallel.forEach(out.length, i -> {
            try {
                if (i == 3) {
                    throw made;
                }
                out[i] = half(i);
            } catch (RuntimeException caught) {
                out[i] = caught instanceof IllegalStateException ? -2 : -1;
            }
        }));
        assertArrayEquals(
                IntStream.range(0, 100).map(i -> i == 3 ? -2 : i % 2 == 0 ? i / 2 : -1).toArray(),
                out);
    }

    private static int half(int value) {
        if (value % 2 != 0) {
            throw new IllegalArgumentException("odd: " + value);
        }
        return value / 2;
    }

    /** Runs under bc2cl.strict and bc2cl.explain. */
    static final class Caught {
        public static void main(String[] arguments) {
            int[] out = new int[100];
            Parallel.forEach(out.length, i -> {
                try {
                    out[i] = half(i);
                } catch (IllegalArgumentException odd) {
                    out[i] = half(2 * i);
                }
            });
            assertArrayEquals(IntStream.range(0, 100).map(i -> i % 2 == 0 ? i / 2 : i).toArray(),
                    out);
            Parallel.forEach(out.length, i -> {
                try {
                    half(2 * i + 1);
                } catch (IllegalArgumentException odd) {
                    out[i] = odd.getMessage().hashCode();
                }
            });
            assertEquals("odd: 41".hashCode(), out[20]);
        }
    }

    @Test
    void oneThatIsCaughtStaysOnTheDevice() {
        String output = new FreshJvm().options("-Dbc2cl.strict=true", "-Dbc2cl.explain=true")
                .run(Caught.class).assertSuccess();
        assertFalse(output.contains("ran in the JVM"), output);
    }

    /** Runs under bc2cl.strict. */
    static final class UnderFinally {
        private static int lengthOfFolder(int item) {
            return item == 3 ? System.getProperty("user.dir").length() : 0;
        }

        public static void main(String[] arguments) {
            int[] out = new int[100];
            String message = assertThrows(AparapiKernelFailedException.class,
                () -> Parallel.forEach(out.length, i -> {
                    try {
                        out[i] = lengthOfFolder(i);
                    } finally {
                        out[i] += 1;
                    }
                })).getMessage();
            assertTrue(message.contains("getProperty"), message);
        }
    }

    @Test
    void anExitIsNotTakenForOneUnderAFinally() {
        new FreshJvm().options("-Dbc2cl.strict=true").run(UnderFinally.class).assertSuccess();
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void aHelperThatIsAlsoCalledUnderAHandler(Place place) {
        int[] out = new int[100];
        Throwable thrown = thrownBy(place, out.length, i -> {
            try {
                out[i] = half(i);
            } catch (IllegalArgumentException odd) {
                out[i] = half(i == 7 ? i : 0);
            }
        });
        assertEquals("odd: 7", thrown.getMessage());
        assertTrue(thrown.getStackTrace()[1].getMethodName().startsWith("lambda$"));
    }
}
