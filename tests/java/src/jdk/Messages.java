package jdk;

import static jdk.Loops.COUNT;
import static jdk.Loops.check;
import static jdk.Loops.compare;
import static jdk.Loops.require;

import bc2cl.Parallel;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;

/** Handlers that look into an exception, and the names of classes. */
final class Messages {
    private static final class Overdrawn extends Exception {
        private static final long serialVersionUID = 1;

        final int by;

        Overdrawn(int by) {
            super("short by " + by);
            this.by = by;
        }
    }

    private enum Kind {
        PLAIN,
        WITH_BODY {
        }
    }

    private Messages() {
    }

    static void run() {
        String[] words = {"12", "twelve", "", "-7", "1.5"};
        compareTexts("a program's and the JDK's messages", i -> {
            try {
                return "ok " + withdraw(i, Integer.parseInt(words[i % words.length]));
            } catch (Overdrawn e) {
                return e.getMessage() + e.by;
            } catch (IllegalArgumentException | IllegalStateException e) {
                return e.getMessage();
            }
        });
        compareTexts("arithmetic, as text", i -> {
            try {
                return "" + Math.multiplyExact(1 << 24, 300 / (i % 7)) + Math.addExact(i, 1L);
            } catch (ArithmeticException e) {
                return "failed: " + e;
            }
        });
        compare("messages that outlive later exceptions", i -> {
            String earlier = "";
            long hash = 0;
            for (int k = 0; k < 600; k++) {
                try {
                    withdraw(i + k, 50);
                } catch (Overdrawn | RuntimeException e) {
                    hash = 31 * hash + earlier.hashCode();
                    earlier = Objects.toString(e.getLocalizedMessage(), "none");
                }
            }
            return hash;
        });
        Object[] things = {"text", 7, Kind.PLAIN, Kind.WITH_BODY};
        compareTexts("names of classes", i -> {
            Object thing = i % 5 < things.length ? things[i % 5] : new IllegalStateException();
            return thing.getClass().getSimpleName() + " " + thing.getClass().getName();
        });
    }

    private static int withdraw(int balance, int amount) throws Overdrawn {
        if (balance % 11 == 0) {
            throw new IllegalStateException();
        } else if (amount < 0) {
            throw new IllegalArgumentException("a negative amount");
        } else if (amount > balance % 60) {
            throw new Overdrawn(amount - balance % 60);
        }
        return balance - amount;
    }

    private static void compareTexts(String name, IntFunction<String> function) {
        check(name, () -> {
            String[] expected = new String[COUNT];
            String[] actual = new String[COUNT];
            Parallel.forEach(COUNT, i -> actual[i] = function.apply(i));
            Arrays.setAll(expected, function);
            require(Arrays.equals(expected, actual), Arrays.toString(actual));
        });
    }
}
