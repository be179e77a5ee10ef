package placement;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** What {@code bc2cl.explain} has said in this JVM of where calls ran. */
final class Explanations {
    static final String ON_DEVICE = "ran (partly )?on (?!the thread pool)";

    private static final long PATIENCE_NANOS = 120_000_000_000L;
    private static final ByteArrayOutputStream TEXT = new ByteArrayOutputStream();

    private Explanations() {
    }

    /** From now on, keeps a copy of standard error. */
    static void collect() {
        PrintStream original = System.err;
        System.setErr(new PrintStream(new OutputStream() {
            @Override
            public void write(int octet) {
                TEXT.write(octet);
                original.write(octet);
            }
        }, true));
    }

    /** Whether a call with this count has been explained in words that match. */
    static boolean have(int count, String words) {
        return Pattern.compile("with a count of " + count + ", .*" + words).matcher(TEXT.toString())
                .find();
    }

    /** Whether a step has been launched in its form for a GPU. */
    static boolean haveGroupForm() {
        return TEXT.toString().contains("Group.run");
    }

    static void assertHave(int count, String words) {
        assertTrue(have(count, words), count + ": " + words);
    }

    static void assertLack(int count, String words) {
        assertFalse(have(count, words), count + ": " + words);
    }

    /** Repeats the calls until the condition holds, which must be within two minutes. */
    static void repeat(Runnable calls, BooleanSupplier until) {
        long start = System.nanoTime();
        do {
            assertTrue(System.nanoTime() - start < PATIENCE_NANOS, "the calls never got there");
            calls.run();
        } while (!until.getAsBoolean());
    }
}
