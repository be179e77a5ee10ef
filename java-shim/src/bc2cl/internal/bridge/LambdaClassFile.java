package bc2cl.internal.bridge;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/**
 * Writes a class file (JVMS 4.1) for the class behind a lambda, from its constant pool and its
 * bytecodes. The JVM reveals no more of a hidden class, but a lambda's has no more: no handlers,
 * annotations or bootstrap methods.
 */
final class LambdaClassFile {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int JAVA_8 = 52;
    private static final int UTF8 = 1;
    private static final int CLASS = 7;
    /** By tag, the bytes that follow it in a constant. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4};

    private final Class<?> type;
    private final Section constants = new Section();
    private final Section methods = new Section();

    private LambdaClassFile(Class<?> type) {
        this.type = type;
    }

    static byte[] assemble(Class<?> type) throws IOException {
        LambdaClassFile file = new LambdaClassFile(type);
        Native.describeLoadedClass(type, file);
        return file.finish();
    }

    /** Called by the native library. Bytecodes refer to these constants, so none may move. */
    void setConstants(int count, byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        while (in.available() > 0) {
            int tag = in.readUnsignedByte();
            constants.writeByte(tag);
            if (tag == UTF8) {
                constants.writeUTF(withoutAddress(in.readUTF()));
            } else {
                for (int i = 0; i < SIZES[tag]; i++) {
                    constants.writeByte(in.readByte());
                }
            }
        }
        constants.count = count;
    }

    /** Called by the native library. */
    void addMethod(int access, String name, String descriptor, int maxLocals, byte[] code)
            throws IOException {
        addMember(methods, access, name, descriptor);
        methods.writeShort(1);
        methods.writeShort(addText("Code"));
        methods.writeInt(12 + code.length);
        methods.writeShort(2 * code.length); // max_stack: no instruction pushes more than 2 slots
        methods.writeShort(maxLocals);
        methods.writeInt(code.length);
        methods.write(code);
        methods.writeShort(0); // handlers
        methods.writeShort(0); // attributes
    }

    /** Depending on its version, the JVM puts '/' or '+' between a name and the address. */
    private String withoutAddress(String text) {
        String name = ClassFiles.internalName(type);
        return text.startsWith(name + "/") || text.startsWith(name + "+") ? name : text;
    }

    private byte[] finish() throws IOException {
        int thisClass = addClass(type);
        int superClass = addClass(type.getSuperclass());
        Section interfaces = new Section();
        for (Class<?> implemented : type.getInterfaces()) {
            interfaces.writeShort(addClass(implemented));
            interfaces.count++;
        }
        Section fields = new Section();
        for (Field field : type.getDeclaredFields()) {
            addMember(fields, field.getModifiers(), field.getName(), descriptor(field.getType()));
            fields.writeShort(0); // attributes
        }

        Section file = new Section();
        file.writeInt(MAGIC);
        file.writeInt(JAVA_8);
        file.append(constants);
        file.writeShort(Modifier.FINAL | type.getModifiers());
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
        members.writeShort(addText(name));
        members.writeShort(addText(descriptor));
        members.count++;
    }

    private int addText(String text) throws IOException {
        constants.writeByte(UTF8);
        constants.writeUTF(text);
        return constants.count++;
    }

    private int addClass(Class<?> added) throws IOException {
        int name = addText(ClassFiles.internalName(added));
        constants.writeByte(CLASS);
        constants.writeShort(name);
        return constants.count++;
    }

    private static String descriptor(Class<?> type) {
        if (type.isPrimitive()) {
            return String.valueOf(Primitive.of(type).letter);
        }
        String name = ClassFiles.internalName(type);
        return type.isArray() ? name : "L" + name + ";";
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
