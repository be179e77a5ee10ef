package bc2cl.internal.builtins;

import java.util.Objects;

/** Prints at once. The device library's class of this name writes to a log instead. */
public final class Printer {
    /** Represents that log in a shape. Each launch has a log of its own, of this length. */
    private static final int[] LOG = new int[1 << 18];

    private Printer() {
    }

    /** A bad format throws nothing, as on a device, where formatting follows the launch. */
    public static void print(String format, Object[] arguments) {
        Objects.requireNonNull(arguments);
        try {
            System.out.print(String.format(String.valueOf(format), arguments));
        } catch (RuntimeException bad) {
            System.err.println("bc2cl: printf cannot use the format \"" + format + "\": " + bad);
        }
    }
}
