package input;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A class file with its strings changed, and what it then declares. */
public record ClassBytes(byte[] bytes, int access, String name, List<Member> methods) {
    private static final int UTF8 = 1;
    private static final int CLASS = 7;

    /** By tag: the bytes that follow it in a constant. */
    private static final int[] SIZES =
        {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    public record Member(int access, String name, String descriptor) {
    }

    public static ClassBytes rewrite(byte[] original, UnaryOperator<String> change) {
        try {
            return read(new DataInputStream(new ByteArrayInputStream(original)), change);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ClassBytes read(DataInputStream in, UnaryOperator<String> change)
            throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(in.readNBytes(8));
        int count = in.readUnsignedShort();
        out.writeShort(count);
        String[] texts = new String[count];
        Map<Integer, Integer> classNames = new HashMap<>();
        for (int i = 1; i < count;) {
            int tag = in.readUnsignedByte();
            out.write(tag);
            if (tag == UTF8) {
                texts[i] = change.apply(in.readUTF());
                out.writeUTF(texts[i]);
            } else if (tag == CLASS) {
                classNames.put(i, in.readUnsignedShort());
                out.writeShort(classNames.get(i));
            } else {
                out.write(in.readNBytes(SIZES[tag]));
            }
            i += SIZES[tag] == 8 ? 2 : 1;
        }
        in.mark(0);
        in.transferTo(out);
        in.reset();

        int access = in.readUnsignedShort();
        String name = texts[classNames.get(in.readUnsignedShort())];
        in.skipBytes(2);
        in.skipBytes(2 * in.readUnsignedShort());
        readMembers(in, texts);
        return new ClassBytes(bytes.toByteArray(), access, name, readMembers(in, texts));
    }

    private static List<Member> readMembers(DataInputStream in, String[] texts) throws IOException {
        List<Member> members = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            members.add(new Member(in.readUnsignedShort(), texts[in.readUnsignedShort()],
                    texts[in.readUnsignedShort()]));
            for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                in.skipBytes(2);
                in.skipBytes(in.readInt());
            }
        }
        return members;
    }
}
