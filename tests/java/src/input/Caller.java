package input;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Writes a kernel that calls one method with the values of its own fields. It is no source file,
 * since the method may be private, or have a name that Java cannot spell.
 */
final class Caller {
    private static final Pattern TYPE = Pattern.compile("\\[*(L[^;]+;|[A-Z])");
    private static final int ALOAD_0 = 0x2a;
    private static final int RETURN = 0xb1;
    private static final int PUTSTATIC = 0xb3;
    private static final int GETFIELD = 0xb4;
    private static final int INVOKESPECIAL = 0xb7;
    private static final int INVOKESTATIC = 0xb8;
    private static final int NEW = 0xbb;
    private static final int CLASS = 7;
    private static final int FIELDREF = 9;
    private static final int METHODREF = 10;
    private static final int NAME_AND_TYPE = 12;

    private final Part pool = new Part();
    private final Part fields = new Part();
    private final Part code = new Part();
    private final String name;

    /** Some items of a class file, and how many. */
    private static final class Part extends DataOutputStream {
        int count;

        Part() {
            super(new ByteArrayOutputStream());
        }

        void shorts(int... values) throws IOException {
            for (int value : values) {
                writeShort(value);
            }
        }

        /** Adds an instruction or a constant, and gives its number. */
        int add(int tag, int... values) throws IOException {
            write(tag);
            shorts(values);
            return ++count;
        }

        byte[] bytes() {
            return ((ByteArrayOutputStream) out).toByteArray();
        }
    }

    private Caller(String name) {
        this.name = name;
    }

    static byte[] of(String name, String owner, ClassBytes.Member method) throws IOException {
        Caller caller = new Caller(name);
        caller.call(owner, method);
        return caller.finish();
    }

    /** A number that comes back is stored, or the code that computes it would be dropped. */
    private void call(String owner, ClassBytes.Member method) throws IOException {
        List<String> types = new ArrayList<>(
                TYPE.matcher(method.descriptor()).results().map(MatchResult::group).toList());
        String result = types.remove(types.size() - 1);
        boolean isStatic = Modifier.isStatic(method.access());
        if (method.name().equals("<init>")) {
            code.add(NEW, pool.add(CLASS, text(owner)));
        } else if (!isStatic) {
            types.add(0, "L" + owner + ";");
        }
        for (String type : types) {
            code.add(ALOAD_0);
            code.add(GETFIELD, field(0, type));
        }
        code.add(isStatic ? INVOKESTATIC : INVOKESPECIAL,
                reference(METHODREF, owner, method.name(), method.descriptor()));
        if (result.length() == 1 && !result.equals("V")) {
            code.add(PUTSTATIC, field(Modifier.STATIC, result));
        }
        code.add(RETURN);
    }

    private int text(String text) throws IOException {
        int index = pool.add(1);
        pool.writeUTF(text);
        return index;
    }

    private int reference(int tag, String owner, String member, String type) throws IOException {
        return pool.add(tag, pool.add(CLASS, text(owner)),
                pool.add(NAME_AND_TYPE, text(member), text(type)));
    }

    private int field(int access, String type) throws IOException {
        String field = "value" + fields.count++;
        fields.shorts(access, text(field), text(type), 0);
        return reference(FIELDREF, name, field, type);
    }

    private byte[] finish() throws IOException {
        Part rest = new Part();
        rest.shorts(Modifier.PUBLIC, pool.add(CLASS, text(name)),
                pool.add(CLASS, text("com/aparapi/Kernel")), 0, fields.count);
        rest.write(fields.bytes());
        rest.shorts(1, Modifier.PUBLIC, text("run"), text("()V"), 1, text("Code"));
        rest.shorts(0, code.size() + 12, 2 * fields.count + 2, 1, 0, code.size());
        rest.write(code.bytes());
        rest.shorts(0, 0, 0);

        Part file = new Part();
        file.shorts(0xcafe, 0xbabe, 0, 52, pool.count + 1);
        file.write(pool.bytes());
        file.write(rest.bytes());
        return file.bytes();
    }
}
