package bc2cl.internal.classes;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The texts in the constant pool of a class file (JVMS 4.4), read without the native library. */
public final class ConstantTexts {
    private static final int HEADER_BYTES = 8;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    /** The bytes that follow each tag. */
    private static final int[] SIZES = {
        0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** All names, descriptors and string literals. */
    public final Set<String> all = new HashSet<>();
    /** The binary names of the classes that it refers to, in the pool's order. */
    public final List<String> classNames = new ArrayList<>();

    /** Throws if the class's loader has no such file, or if that is damaged. */
    public ConstantTexts(Class<?> type) throws IOException {
        DataInputStream in =
                new DataInputStream(new ByteArrayInputStream(ClassFiles.readResource(type)));
        in.skipBytes(HEADER_BYTES);
        String[] texts = new String[in.readUnsignedShort()];
        List<Integer> nameIndices = new ArrayList<>();
        int index = 1;
        while (index < texts.length) {
            int tag = in.readUnsignedByte();
            if (tag == UTF8) {
                texts[index] = in.readUTF();
                all.add(texts[index]);
            } else if (tag == CLASS) {
                nameIndices.add(in.readUnsignedShort());
            } else if (tag < SIZES.length && SIZES[tag] > 0) {
                in.skipBytes(SIZES[tag]);
            } else {
                throw new IOException(type.getName() + " has a constant with the tag " + tag);
            }
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
        for (int nameIndex : nameIndices) {
            if (nameIndex >= texts.length || texts[nameIndex] == null) {
                throw new IOException(type.getName() + " refers to a class without a name");
            }
            classNames.add(texts[nameIndex].replace('/', '.'));
        }
    }
}
