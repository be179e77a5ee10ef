package jdk;

import bc2cl.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Runs groups of loops over the JDK's classes, and compares each with the JVM. The JVM must have
 * {@code bc2cl.strict}, so that the device does all the work. All but the tests is Java 8.
 */
public final class Loops {
    static final int COUNT = 96;

    private static final List<String> FAILURES = new ArrayList<>();

    private Loops() {
    }

    /** Each argument names a class of this package whose {@code run} checks its loops. */
    public static void main(String[] groups) throws ReflectiveOperationException {
        for (String group : groups) {
            Class.forName("jdk." + group).getDeclaredMethod("run").invoke(null);
        }
        report();
    }

    static void report() {
        if (!FAILURES.isEmpty()) {
            throw new AssertionError(String.join("\n", FAILURES));
        }
    }

    /** The device goes first, so that it finds the JDK's caches empty. */
    static void compare(String name, IntToLongFunction function) {
        check(name, () -> {
            long[] actual = new long[COUNT];
            Parallel.forEach(COUNT, i -> actual[i] = function.applyAsLong(i));
            for (int i = 0; i < COUNT; i++) {
                long expected = function.applyAsLong(i);
                require(expected == actual[i], "item " + i + ": " + actual[i] + " for " + expected);
            }
        });
    }

    /** A failure is kept for the end, so that one run shows them all. */
    static void check(String name, Runnable test) {
        try {
            test.run();
        } catch (RuntimeException | AssertionError failure) {
            FAILURES.add(name + ": " + failure);
        }
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    /** Several results in one. */
    static long all(long... results) {
        return Arrays.hashCode(results);
    }

    static int bit(boolean value) {
        return value ? 1 : 0;
    }
}
