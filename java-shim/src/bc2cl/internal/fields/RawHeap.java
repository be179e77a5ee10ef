package bc2cl.internal.fields;

import bc2cl.internal.jni.Native;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/**
 * Unchecked access to the JVM's objects, through the Unsafe that the JDK keeps for itself.
 *
 * <p>Reflection cannot set a record's fields or open the JDK's, a JNI call for each value is fifty
 * times too slow, and the Unsafe that programs may use prints a warning. JNI ignores access rules,
 * so it can fetch the JDK's own Lookup, which gives method handles that the JIT turns into plain
 * loads and stores. Callers must check that each object has the field, and each value its type.
 */
final class RawHeap {
    private static final MethodHandles.Lookup TRUSTED = (MethodHandles.Lookup) staticValue(
            MethodHandles.Lookup.class, "IMPL_LOOKUP", MethodHandles.Lookup.class);
    private static final Class<?> UNSAFE_CLASS = unsafeClass();
    private static final Object UNSAFE = staticValue(UNSAFE_CLASS, "theUnsafe", UNSAFE_CLASS);
    /** JDK 12 renamed the methods for references. */
    private static final String REFERENCE =
            find("getReference", Object.class, Object.class, long.class) != null ? "Reference"
                    : "Object";

    private static final MethodHandle GET_BYTE = getter("Byte", byte.class);
    private static final MethodHandle GET_SHORT = getter("Short", short.class);
    private static final MethodHandle GET_INT = getter("Int", int.class);
    private static final MethodHandle GET_LONG = getter("Long", long.class);
    private static final MethodHandle GET_REFERENCE = getter(REFERENCE, Object.class);

    /** Apart, since a handle takes a millisecond to make and most kernels set no field. */
    private static final class Stores {
        static final MethodHandle PUT_BYTE = setter("Byte", byte.class);
        static final MethodHandle PUT_SHORT = setter("Short", short.class);
        static final MethodHandle PUT_INT = setter("Int", int.class);
        static final MethodHandle PUT_LONG = setter("Long", long.class);
        static final MethodHandle PUT_REFERENCE = setter(REFERENCE, Object.class);
        static final MethodHandle ALLOCATE = method("allocateInstance", Object.class, Class.class);
        static final MethodHandle FENCE = method("fullFence", void.class);
    }

    private RawHeap() {}

    static long offsetOf(Field field, boolean isStatic) {
        try {
            return (long) method(isStatic ? "staticFieldOffset" : "objectFieldOffset", long.class,
                    Field.class).invokeExact(field);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    /** The object that holds a static field. */
    static Object baseOf(Field field) {
        try {
            return (Object) method("staticFieldBase", Object.class, Field.class).invokeExact(field);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    /** A volatile read of so many bytes, extended by their sign. */
    static long getBits(Object base, long offset, int size) {
        try {
            switch (size) {
                case Byte.BYTES: return (byte) GET_BYTE.invokeExact(base, offset);
                case Short.BYTES: return (short) GET_SHORT.invokeExact(base, offset);
                case Integer.BYTES: return (int) GET_INT.invokeExact(base, offset);
                default: return (long) GET_LONG.invokeExact(base, offset);
            }
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    /** A volatile read. */
    static Object getReference(Object base, long offset) {
        try {
            return (Object) GET_REFERENCE.invokeExact(base, offset);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    /** A plain write of so many bytes. */
    static void setBits(Object base, long offset, int size, long bits) {
        try {
            if (size == Long.BYTES) {
                Stores.PUT_LONG.invokeExact(base, offset, bits);
            } else if (size == Integer.BYTES) {
                Stores.PUT_INT.invokeExact(base, offset, (int) bits);
            } else if (size == Short.BYTES) {
                Stores.PUT_SHORT.invokeExact(base, offset, (short) bits);
            } else {
                Stores.PUT_BYTE.invokeExact(base, offset, (byte) bits);
            }
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    /** A plain write. */
    static void setReference(Object base, long offset, Object value) {
        try {
            Stores.PUT_REFERENCE.invokeExact(base, offset, value);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    static Object allocate(Class<?> type) {
        try {
            return (Object) Stores.ALLOCATE.invokeExact(type);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    /** Keeps every earlier read and write before every later one. */
    static void fence() {
        try {
            Stores.FENCE.invokeExact();
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    private static Object staticValue(Class<?> owner, String name, Class<?> type) {
        String descriptor = "L" + type.getName().replace('.', '/') + ";";
        return Native.getReference(Native.findField(owner, name, descriptor, true), owner, true);
    }

    private static Class<?> unsafeClass() {
        Class<?> sinceJdk9 = BufferInternals.type("jdk.internal.misc.Unsafe");
        return sinceJdk9 != null ? sinceJdk9 : BufferInternals.type("sun.misc.Unsafe");
    }

    private static MethodHandle getter(String word, Class<?> type) {
        return method("get" + word + "Volatile", type, Object.class, long.class);
    }

    private static MethodHandle setter(String word, Class<?> type) {
        return method("put" + word, void.class, Object.class, long.class, type);
    }

    private static MethodHandle method(String name, Class<?> result, Class<?>... parameters) {
        MethodHandle method = find(name, result, parameters);
        if (method == null) {
            throw new NoSuchMethodError(UNSAFE_CLASS.getName() + "." + name);
        }
        return method.bindTo(UNSAFE);
    }

    /** Null if this JDK has no such method. */
    private static MethodHandle find(String name, Class<?> result, Class<?>... parameters) {
        try {
            return TRUSTED.findVirtual(UNSAFE_CLASS, name,
                    MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }

    private static Error unchecked(Throwable thrown) {
        if (thrown instanceof RuntimeException) {
            throw (RuntimeException) thrown;
        }
        return thrown instanceof Error ? (Error) thrown : new AssertionError(thrown);
    }
}
