package bc2cl.internal.pool;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Lists the fields and methods that each method of a class refers to (JVMS 4 and 6). The pool
 * cannot ask the translator, since it has to work without the native library.
 */
final class ClassScan {
    private static final int AASTORE = 0x53;
    private static final int IINC = 0x84;
    private static final int TABLESWITCH = 0xaa;
    private static final int LOOKUPSWITCH = 0xab;
    private static final int GETSTATIC = 0xb2;
    private static final int PUTSTATIC = 0xb3;
    private static final int GETFIELD = 0xb4;
    private static final int PUTFIELD = 0xb5;
    private static final int INVOKEDYNAMIC = 0xba;
    private static final int WIDE = 0xc4;
    /** The length of each instruction by its opcode, 32 to a line; 0 where it varies. */
    private static final String LENGTHS = "11111111111111112323322222111111"
            + "11111111111111111111112222211111"
            + "11111111111111111111111111111111"
            + "11111111111111111111111111111111"
            + "11113111111111111111111113333333"
            + "33333333320011111133333335532311"
            + "3311043355";

    private final DataInputStream in;
    private String[] texts;
    /** The one or two indices that a constant holds. */
    private int[] first;
    private int[] second;

    enum Kind { READ, WRITE, STORE_ELEMENT, CALL }

    /** One reference from code. A call site that is linked at run time has no owner. */
    static final class Use {
        final Kind kind;
        final String owner;
        final String name;
        final String descriptor;

        Use(Kind kind, String owner, String name, String descriptor) {
            this.kind = kind;
            this.owner = owner;
            this.name = name;
            this.descriptor = descriptor;
        }

        String signature() {
            return name + descriptor;
        }
    }

    private ClassScan(InputStream stream) {
        in = new DataInputStream(new BufferedInputStream(stream));
    }

    /** Adds the uses of each method of a class to those under its name and descriptor. */
    static void scan(Class<?> type, Map<String, List<Use>> methods) throws IOException {
        String file = "/" + type.getName().replace('.', '/') + ".class";
        try (InputStream stream = type.getResourceAsStream(file)) {
            if (stream == null) {
                throw new IOException(file + " is no resource");
            }
            new ClassScan(stream).readClass(methods);
        } catch (RuntimeException e) {
            throw new IOException(file + " is malformed", e);
        }
    }

    private void readClass(Map<String, List<Use>> methods) throws IOException {
        if (in.readInt() != 0xCAFEBABE) {
            throw new IOException("not a class file");
        }
        bytes(4); // version
        readConstants();
        bytes(6); // flags, this class, superclass
        bytes(2 * in.readUnsignedShort()); // interfaces
        for (int fields = in.readUnsignedShort(); fields > 0; fields--) {
            bytes(6);
            readAttributes(new ArrayList<>());
        }
        for (int count = in.readUnsignedShort(); count > 0; count--) {
            int flags = in.readUnsignedShort();
            String signature = texts[in.readUnsignedShort()] + texts[in.readUnsignedShort()];
            List<Use> uses = methods.computeIfAbsent(signature, key -> new ArrayList<>());
            if (Modifier.isNative(flags)) {
                uses.add(new Use(Kind.CALL, "", "", "(Ljava/lang/Object;)V"));
            }
            readAttributes(uses);
        }
    }

    private void readConstants() throws IOException {
        int count = in.readUnsignedShort();
        texts = new String[count];
        first = new int[count];
        second = new int[count];
        int index = 1;
        while (index < count) {
            index += readConstant(index);
        }
    }

    /** Returns the number of slots that the constant takes. */
    private int readConstant(int index) throws IOException {
        int tag = in.readUnsignedByte();
        switch (tag) {
            case 1: // Utf8
                texts[index] = in.readUTF();
                return 1;
            case 5: case 6: // Long, Double
                bytes(8);
                return 2;
            case 7: case 8: case 16: case 19: case 20: // Class, String, MethodType, Module, Package
                first[index] = in.readUnsignedShort();
                return 1;
            case 15: // MethodHandle
                bytes(3);
                return 1;
            case 3: case 4: case 9: case 10: case 11: case 12: case 17: case 18:
                first[index] = in.readUnsignedShort();
                second[index] = in.readUnsignedShort();
                return 1;
            default:
                throw new IOException("unknown constant tag " + tag);
        }
    }

    private void readAttributes(List<Use> uses) throws IOException {
        for (int count = in.readUnsignedShort(); count > 0; count--) {
            String name = texts[in.readUnsignedShort()];
            byte[] content = bytes(in.readInt());
            if (name.equals("Code")) {
                int length = ByteBuffer.wrap(content).getInt(4);
                readCode(ByteBuffer.wrap(content, 8, length).slice(), uses);
            }
        }
    }

    private void readCode(ByteBuffer code, List<Use> uses) {
        for (int at = 0; at < code.limit(); at += lengthAt(code, at)) {
            int opcode = code.get(at) & 0xff;
            if (opcode == AASTORE) {
                uses.add(new Use(Kind.STORE_ELEMENT, "", "", ""));
            } else if (opcode >= GETSTATIC && opcode <= INVOKEDYNAMIC) {
                int member = code.getChar(at + 1);
                String owner = opcode == INVOKEDYNAMIC ? "" : texts[first[first[member]]];
                int nameAndType = second[member];
                uses.add(new Use(kindOf(opcode), owner, texts[first[nameAndType]],
                        texts[second[nameAndType]]));
            }
        }
    }

    private static Kind kindOf(int opcode) {
        if (opcode == GETSTATIC || opcode == GETFIELD) {
            return Kind.READ;
        }
        return opcode == PUTSTATIC || opcode == PUTFIELD ? Kind.WRITE : Kind.CALL;
    }

    private static int lengthAt(ByteBuffer code, int at) {
        int opcode = code.get(at) & 0xff;
        int table = (at + 4) & -4;
        switch (opcode) {
            case TABLESWITCH:
                int cases = code.getInt(table + 8) - code.getInt(table + 4) + 1;
                return table - at + 12 + 4 * (char) cases;
            case LOOKUPSWITCH:
                return table - at + 8 + 8 * (char) code.getInt(table + 4);
            case WIDE:
                return (code.get(at + 1) & 0xff) == IINC ? 6 : 4;
            default:
                return LENGTHS.charAt(opcode) - '0';
        }
    }

    private byte[] bytes(int count) throws IOException {
        byte[] bytes = new byte[count];
        in.readFully(bytes);
        return bytes;
    }
}
