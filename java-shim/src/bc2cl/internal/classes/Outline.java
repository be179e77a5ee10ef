package bc2cl.internal.classes;

import bc2cl.internal.jni.Callbacks;
import bc2cl.internal.jni.Native;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes an outline: a class file (JVMS 4.1) with the constant pool, members and bytecodes that the
 * JVM is running. It lacks what JVMTI does not tell: handlers, bootstrap methods and annotations.
 */
final class Outline implements Callbacks.ClassParts {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int JAVA_8 = 52;
    private static final int LARGEST_U2 = 0xffff;
    private static final int UTF8 = 1;
    private static final int CLASS = 7;
    /** By tag, the bytes that follow it in a constant. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4};
    private static final int SYNTHETIC_BRIDGE = 0x1040;
    private static final byte NEW = (byte) 0xbb;

    private final Class<?> type;
    private final String ownName;
    private final Section constants = new Section();
    private final Section fields = new Section();
    private final Section methods = new Section();
    private final Map<String, Integer> texts = new HashMap<>();

    private Outline(Class<?> type) {
        this.type = type;
        ownName = ClassFiles.internalName(type);
    }

    /** The class must be linked. */
    static byte[] of(Class<?> type) throws IOException {
        Outline outline = new Outline(type);
        Native.describeLoadedClass(type, outline);
        return outline.finish();
    }

    /** Bytecodes refer to these constants, so none may move. */
    @Override
    public void setConstants(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        boolean isHidden = ClassFiles.isHidden(type);
        byte[] content = new byte[Long.BYTES];
        constants.count = 1;
        for (int tag = in.read(); tag >= 0; tag = in.read()) {
            if (tag == UTF8) {
                appendText(isHidden ? withoutAddress(in.readUTF()) : in.readUTF());
            } else {
                in.readFully(content, 0, SIZES[tag]);
                constants.writeByte(tag);
                constants.write(content, 0, SIZES[tag]);
                constants.count += SIZES[tag] == Long.BYTES ? 2 : 1;
            }
        }
    }

    @Override
    public void addField(int access, String name, String descriptor) throws IOException {
        addMember(fields, access, name, descriptor);
        fields.writeShort(0); // attributes
    }

    @Override
    public void addMethod(int access, String name, String descriptor, int maxLocals, byte[] code,
            int[] lines) throws IOException {
        // Up to JDK 15, HotSpot also lists the stubs that it adds to throw AbstractMethodError.
        if ((access & SYNTHETIC_BRIDGE) == SYNTHETIC_BRIDGE && code != null && code[0] == NEW) {
            return;
        }
        addMember(methods, access, name, descriptor);
        methods.writeShort(code != null ? 1 : 0); // attributes
        if (code != null) {
            addCode(maxLocals, code, lines);
        }
    }

    private void addCode(int maxLocals, byte[] code, int[] lines) throws IOException {
        int tableSize = 2 + 4 * lines.length;
        methods.writeShort(text("Code"));
        methods.writeInt(18 + code.length + tableSize);
        methods.writeShort(Math.min(2 * code.length, LARGEST_U2)); // no instruction pushes over 2
        methods.writeShort(maxLocals);
        methods.writeInt(code.length);
        methods.write(code);
        methods.writeShort(0); // handlers
        methods.writeShort(1); // attributes
        methods.writeShort(text("LineNumberTable"));
        methods.writeInt(tableSize);
        methods.writeShort(lines.length);
        for (int entry : lines) {
            methods.writeInt(entry);
        }
    }

    /** Depending on its version, the JVM puts '/' or '+' between a name and the address. */
    private String withoutAddress(String text) {
        boolean hasAddress = text.startsWith(ownName) && text.length() > ownName.length()
                && "/+".indexOf(text.charAt(ownName.length())) >= 0;
        return hasAddress ? ownName : text;
    }

    private byte[] finish() throws IOException {
        int thisClass = addClass(type);
        int superClass = addClass(type.isInterface() ? Object.class : type.getSuperclass());
        Section interfaces = new Section();
        for (Class<?> implemented : type.getInterfaces()) {
            interfaces.writeShort(addClass(implemented));
            interfaces.count++;
        }
        if (constants.count > LARGEST_U2) {
            throw new IOException("its constant pool is full");
        }

        Section file = new Section();
        file.writeInt(MAGIC);
        file.writeInt(JAVA_8);
        file.append(constants);
        file.writeShort(type.getModifiers() & ~Modifier.STATIC);
        file.writeShort(thisClass);
        file.writeShort(superClass);
        file.append(interfaces);
        file.append(fields);
        file.append(methods);
        file.writeShort(0); // attributes
        return file.bytes();
    }

    private void addMember(Section members, int access, String name, String descriptor)
            throws IOException {
        members.writeShort(access);
        members.writeShort(text(name));
        members.writeShort(text(descriptor));
        members.count++;
    }

    private int text(String text) throws IOException {
        Integer known = texts.get(text);
        return known != null ? known : appendText(text);
    }

    private int appendText(String text) throws IOException {
        constants.writeByte(UTF8);
        constants.writeUTF(text);
        texts.put(text, constants.count);
        return constants.count++;
    }

    private int addClass(Class<?> added) throws IOException {
        int name = text(ClassFiles.internalName(added));
        constants.writeByte(CLASS);
        constants.writeShort(name);
        return constants.count++;
    }

    /** A table, with the count that precedes it in the file. */
    private static final class Section extends DataOutputStream {
        int count;

        Section() {
            super(new ByteArrayOutputStream());
        }

        void append(Section table) throws IOException {
            writeShort(table.count);
            write(table.bytes());
        }

        byte[] bytes() {
            return ((ByteArrayOutputStream) out).toByteArray();
        }
    }
}
