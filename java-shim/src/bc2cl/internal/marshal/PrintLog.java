package bc2cl.internal.marshal;

import bc2cl.internal.builtins.Printer;
import bc2cl.internal.jni.Native;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.support.Primitive;
import bc2cl.internal.translation.Translator;

/**
 * The log in which one launch's calls of {@code printf} leave their arguments for the host.
 *
 * <p>It starts with the number of ints that calls asked for, and the number of calls that found no
 * room. Then each entry has a count and that many items: the format, then the arguments. An item is
 * a handle, a kind, and 64 bits with the low half first. The kind only matters for an object that
 * the kernel made: a box's descriptor letter, or minus the number of a string.
 */
final class PrintLog {
    private static final int DROPPED = 1;
    private static final int FIRST_ENTRY = 2;
    private static final int ITEM_SIZE = 4;

    final int[] words;

    private final Translator translator;
    private final ObjectTable table;

    PrintLog(int length, Translator translator, ObjectTable table) {
        words = new int[length];
        this.translator = translator;
        this.table = table;
    }

    static boolean isIn(Shape.Node node) {
        return node.origin != null && node.origin.field.owner == Printer.class;
    }

    void print() {
        for (int at = FIRST_ENTRY; at < words.length && words[at] > 0;) {
            Object[] arguments = new Object[words[at++] - 1];
            Object format = item(at);
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = item(at + ITEM_SIZE * (i + 1));
            }
            Printer.print((String) format, arguments);
            at += ITEM_SIZE * (arguments.length + 1);
        }
        if (words[DROPPED] != 0) {
            System.err.println("bc2cl: the device's log was full, so the output of "
                    + Integer.toUnsignedString(words[DROPPED]) + " calls of printf was dropped");
        }
    }

    private Object item(int at) {
        int handle = words[at];
        int kind = words[at + 1];
        long bits = words[at + 2] & 0xffffffffL | (long) words[at + 3] << Integer.SIZE;
        if (table.tag(handle) < table.shape.nodes.size()) {
            return table.object(handle);
        }
        if (kind < 0) {
            return Native.describeText(translator, translator.handle, -kind, bits);
        }
        return Primitive.stored((char) kind).box(bits);
    }
}
