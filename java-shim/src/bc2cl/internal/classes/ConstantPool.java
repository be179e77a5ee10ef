package bc2cl.internal.classes;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The constants of a class file (JVMS 4.4), read without the native library. */
public final class ConstantPool {
    public static final int CLASS = 7;
    public static final int METHOD_HANDLE = 15;
    public static final int INVOKE_DYNAMIC = 18;

    private final int[] tags;
    private final String[] texts;
    /** The one or two indices that a constant holds. */
    private final int[] first;
    private final int[] second;

    /** Reads a class file from its start to the end of its constants. */
    public ConstantPool(DataInputStream in) throws IOException {
        if (in.readInt() != 0xCAFEBABE) {
            throw new IOException("not a class file");
        }
        in.readInt(); // version
        int count = in.readUnsignedShort();
        tags = new int[count];
        texts = new String[count];
        first = new int[count];
        second = new int[count];
        int index = 1;
        while (index < count) {
            index += readConstant(in, index);
        }
    }

    public int tag(int index) {
        return tags[index];
    }

    /** Null unless the constant is a text. */
    public String text(int index) {
        return texts[index];
    }

    /** Whether this is among the names, descriptors and string literals. */
    public boolean hasText(String text) {
        return Arrays.asList(texts).contains(text);
    }

    public int first(int index) {
        return first[index];
    }

    public int second(int index) {
        return second[index];
    }

    /** The first index that each constant with this tag holds. */
    public List<Integer> targetsOf(int tag) {
        List<Integer> targets = new ArrayList<>();
        for (int index = 1; index < tags.length; index++) {
            if (tags[index] == tag) {
                targets.add(first[index]);
            }
        }
        return targets;
    }

    /** Returns the number of slots that the constant takes. */
    private int readConstant(DataInputStream in, int index) throws IOException {
        int tag = in.readUnsignedByte();
        tags[index] = tag;
        switch (tag) {
            case 1: // Utf8
                texts[index] = in.readUTF();
                return 1;
            case 5: case 6: // Long, Double
                in.readLong();
                return 2;
            case CLASS: case 8: case 16: case 19: case 20: // String, MethodType, Module, Package
                first[index] = in.readUnsignedShort();
                return 1;
            case METHOD_HANDLE:
                in.readByte();
                first[index] = in.readUnsignedShort();
                return 1;
            case 3: case 4: case 9: case 10: case 11: case 12: case 17: case INVOKE_DYNAMIC:
                first[index] = in.readUnsignedShort();
                second[index] = in.readUnsignedShort();
                return 1;
            default:
                throw new IOException("unknown constant tag " + tag);
        }
    }
}
