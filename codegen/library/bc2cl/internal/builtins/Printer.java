package bc2cl.internal.builtins;

import bc2cl.device.Intrinsics;

/**
 * Appends what is to be printed to a log, which the host formats after the launch. The jar has a
 * class of this name that declares the same field, and its {@code PrintLog} describes the layout.
 */
public final class Printer {
    private static final int USED = 0;
    private static final int DROPPED = 1;
    private static final int FIRST_ENTRY = 2;
    private static final int ITEM_SIZE = 4;

    private static final int[] LOG = null;

    private Printer() {}

    public static void print(String format, Object[] arguments) {
        int items = 1 + arguments.length;
        int size = 1 + ITEM_SIZE * items;
        int room = LOG.length - FIRST_ENTRY - size;
        // A full log is left alone, or its count would wrap in the end.
        int used = LOG[USED] > LOG.length ? LOG.length : Intrinsics.atomicAdd(LOG, USED, size);
        if (used > room) {
            Intrinsics.atomicAdd(LOG, DROPPED, 1);
            return;
        }
        int at = FIRST_ENTRY + used;
        LOG[at++] = items;
        append(at, format);
        for (Object argument : arguments) {
            at += ITEM_SIZE;
            append(at, argument);
        }
    }

    /** The translator knows the arguments' classes, and keeps only the tests that can hold. */
    private static void append(int at, Object value) {
        int kind = (int) -Intrinsics.printedNumber(value);
        long bits = Intrinsics.textOperand(value);
        if (value instanceof Boolean) {
            kind = 'Z';
            bits = (Boolean) value ? 1 : 0;
        } else if (value instanceof Character) {
            kind = 'C';
            bits = (Character) value;
        } else if (value instanceof Byte) {
            kind = 'B';
            bits = (Byte) value;
        } else if (value instanceof Short) {
            kind = 'S';
            bits = (Short) value;
        } else if (value instanceof Integer) {
            kind = 'I';
            bits = (Integer) value;
        } else if (value instanceof Long) {
            kind = 'J';
            bits = (Long) value;
        } else if (value instanceof Float) {
            kind = 'F';
            bits = Float.floatToRawIntBits((Float) value);
        } else if (value instanceof Double) {
            kind = 'D';
            bits = Double.doubleToRawLongBits((Double) value);
        }
        LOG[at] = Intrinsics.handleOf(value);
        LOG[at + 1] = kind;
        LOG[at + 2] = (int) bits;
        LOG[at + 3] = (int) (bits >> 32);
    }
}
