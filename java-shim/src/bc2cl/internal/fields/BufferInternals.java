package bc2cl.internal.fields;

import bc2cl.internal.jni.Native;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.MappedByteBuffer;
import java.util.Arrays;

/** Finds what owns a direct buffer's memory, through private parts of the JDK. */
public final class BufferInternals {
    /** Null before JDK 14. */
    private static final Field SEGMENT = field(Buffer.class, "segment");
    private static final Field FILE = field(MappedByteBuffer.class, "fd");
    private static final Class<?> DIRECT_BUFFER = type("sun.nio.ch.DirectBuffer");
    private static final Method ATTACHMENT = method(DIRECT_BUFFER, "attachment");
    private static final Method CLEANER = method(DIRECT_BUFFER, "cleaner");

    // The JDK's channels keep an arena open with these. The second names are those of JDK 17.
    private static final Method SESSION = method(Buffer.class, "session", "scope");
    private static final Class<?> SESSION_TYPE = SESSION != null ? SESSION.getReturnType() : null;
    private static final Method ACQUIRE = method(SESSION_TYPE, "acquire0", "acquire");
    private static final Method RELEASE = method(SESSION_TYPE, "release0", "release");

    private BufferInternals() {}

    /**
     * Prevents the buffer's arena from closing until this thread runs the result. Returns null if
     * the buffer has no arena. Throws what the JVM does if the arena is closed, or is another
     * thread's.
     */
    public static Runnable acquireArena(Buffer buffer) {
        if (segmentOf(buffer) == null) {
            return null;
        }
        if (ACQUIRE == null || RELEASE == null) {
            throw new UnsupportedOperationException("this JDK cannot keep its arena open");
        }
        Object session = Native.callGetter(SESSION, buffer);
        Object[] handle = new Object[1];
        Runnable release = () -> Native.callVoid(RELEASE, session, handle[0]);
        if (ACQUIRE.getReturnType() == void.class) {
            Native.callVoid(ACQUIRE, session, null);
        } else {
            handle[0] = Native.callGetter(ACQUIRE, session);
        }
        return release;
    }

    /** The memory segment that the buffer is a view of, or else the buffer that it derives from. */
    static Object ownerOf(Buffer buffer) {
        Object segment = segmentOf(buffer);
        if (segment != null) {
            return segment;
        }
        Object parent = ATTACHMENT != null ? Native.callGetter(ATTACHMENT, buffer) : null;
        return parent instanceof Buffer ? ownerOf((Buffer) parent) : buffer;
    }

    /** Whether an owner is known to come from {@code ByteBuffer.allocateDirect}. */
    static boolean isAllocated(Object owner) {
        return owner instanceof MappedByteBuffer && FILE != null && CLEANER != null
                && Native.getReference(FILE, owner, false) == null
                && Native.callGetter(CLEANER, owner) != null;
    }

    private static Object segmentOf(Buffer buffer) {
        return SEGMENT != null ? Native.getReference(SEGMENT, buffer, false) : null;
    }

    // Each of these gives null for what this JDK lacks.

    static Class<?> type(String name) {
        try {
            return Class.forName(name, false, null);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    private static Field field(Class<?> owner, String name) {
        try {
            return owner.getDeclaredField(name);
        } catch (NoSuchFieldException absent) {
            return null;
        }
    }

    private static Method method(Class<?> owner, String... names) {
        for (Method method : owner != null ? owner.getDeclaredMethods() : new Method[0]) {
            if (Arrays.asList(names).contains(method.getName())) {
                return method;
            }
        }
        return null;
    }
}
