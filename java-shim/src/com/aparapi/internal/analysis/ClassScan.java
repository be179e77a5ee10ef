package com.aparapi.internal.analysis;

import bc2cl.internal.classes.ConstantPool;
import bc2cl.internal.classes.LoadedClass;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The methods of a class, and the members that its constants name (JVMS 4). The pool cannot ask
 * the translator, since it runs what that refuses, and has to work without the native library.
 */
final class ClassScan {
    final Class<?> type;
    /** By name and descriptor. */
    final Map<String, MethodScan> methods = new LinkedHashMap<>();

    private final DataInputStream in;
    private final ConstantPool constants;

    /** A field or a method, as code names it. A call site that is linked later has no owner. */
    static final class Member {
        final String owner;
        final String name;
        final String descriptor;

        Member(String owner, String name, String descriptor) {
            this.owner = owner;
            this.name = name;
            this.descriptor = descriptor;
        }

        String signature() {
            return name + descriptor;
        }
    }

    ClassScan(Class<?> type) throws IOException {
        this.type = type;
        in = new DataInputStream(new ByteArrayInputStream(LoadedClass.bytecodes(type)));
        try {
            constants = new ConstantPool(in);
            readMembers();
        } catch (RuntimeException e) {
            throw new IOException(type.getName() + " is malformed", e);
        }
    }

    Member member(int index) {
        String owner = constants.tag(index) == ConstantPool.INVOKE_DYNAMIC ? ""
                : constants.text(constants.first(constants.first(index)));
        int nameAndType = constants.second(index);
        return new Member(owner, constants.text(constants.first(nameAndType)),
                constants.text(constants.second(nameAndType)));
    }

    /** What its lambdas and method references call, among other things. */
    List<Member> methodHandles() {
        List<Member> members = new ArrayList<>();
        constants.targetsOf(ConstantPool.METHOD_HANDLE)
                .forEach(index -> members.add(member(index)));
        return members;
    }

    private void readMembers() throws IOException {
        bytes(6); // flags, this class, superclass
        bytes(2 * in.readUnsignedShort()); // interfaces
        for (int fields = in.readUnsignedShort(); fields > 0; fields--) {
            bytes(6);
            readCode();
        }
        for (int count = in.readUnsignedShort(); count > 0; count--) {
            int flags = in.readUnsignedShort();
            String name = constants.text(in.readUnsignedShort());
            String descriptor = constants.text(in.readUnsignedShort());
            methods.put(name + descriptor,
                    new MethodScan(this, flags, name, descriptor, readCode()));
        }
    }

    /** Reads a member's attributes, and returns its bytecodes, of which it may have none. */
    private ByteBuffer readCode() throws IOException {
        ByteBuffer code = ByteBuffer.allocate(0);
        for (int count = in.readUnsignedShort(); count > 0; count--) {
            String name = constants.text(in.readUnsignedShort());
            byte[] content = bytes(in.readInt());
            if (name.equals("Code")) {
                code = ByteBuffer.wrap(content, 8, ByteBuffer.wrap(content).getInt(4)).slice();
            }
        }
        return code;
    }

    private byte[] bytes(int count) throws IOException {
        byte[] bytes = new byte[count];
        in.readFully(bytes);
        return bytes;
    }
}
