package com.aparapi.internal.analysis;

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
    private static final int INVOKE_DYNAMIC = 18;

    final Class<?> type;
    /** By name and descriptor. */
    final Map<String, MethodScan> methods = new LinkedHashMap<>();

    private final DataInputStream in;
    private final List<Integer> handles = new ArrayList<>();
    private int[] tags;
    private String[] texts;
    /** The one or two indices that a constant holds. */
    private int[] first;
    private int[] second;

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
            readClass();
        } catch (RuntimeException e) {
            throw new IOException(type.getName() + " is malformed", e);
        }
    }

    Member member(int index) {
        String owner = tags[index] == INVOKE_DYNAMIC ? "" : texts[first[first[index]]];
        return new Member(owner, texts[first[second[index]]], texts[second[second[index]]]);
    }

    /** What its lambdas and method references call, among other things. */
    List<Member> methodHandles() {
        List<Member> members = new ArrayList<>();
        handles.forEach(index -> members.add(member(index)));
        return members;
    }

    private void readClass() throws IOException {
        if (in.readInt() != 0xCAFEBABE) {
            throw new IOException("not a class file");
        }
        bytes(4); // version
        readConstants();
        bytes(6); // flags, this class, superclass
        bytes(2 * in.readUnsignedShort()); // interfaces
        for (int fields = in.readUnsignedShort(); fields > 0; fields--) {
            bytes(6);
            readCode();
        }
        for (int count = in.readUnsignedShort(); count > 0; count--) {
            int flags = in.readUnsignedShort();
            String name = texts[in.readUnsignedShort()];
            String descriptor = texts[in.readUnsignedShort()];
            methods.put(name + descriptor,
                    new MethodScan(this, flags, name, descriptor, readCode()));
        }
    }

    private void readConstants() throws IOException {
        int count = in.readUnsignedShort();
        tags = new int[count];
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
        tags[index] = tag;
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
                bytes(1);
                handles.add(in.readUnsignedShort());
                return 1;
            case 3: case 4: case 9: case 10: case 11: case 12: case 17: case 18:
                first[index] = in.readUnsignedShort();
                second[index] = in.readUnsignedShort();
                return 1;
            default:
                throw new IOException("unknown constant tag " + tag);
        }
    }

    /** Reads a member's attributes, and returns its bytecodes, of which it may have none. */
    private ByteBuffer readCode() throws IOException {
        ByteBuffer code = ByteBuffer.allocate(0);
        for (int count = in.readUnsignedShort(); count > 0; count--) {
            String name = texts[in.readUnsignedShort()];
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
