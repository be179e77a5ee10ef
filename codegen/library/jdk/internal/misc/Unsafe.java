package jdk.internal.misc;

/** The one use of this class that is harmless: the JDK's strings get their bytes from it. */
public final class Unsafe {
    private Unsafe() {}

    public Object allocateUninitializedArray(Class<?> elementType, int length) {
        return elementType == byte.class && length >= 0 ? new byte[length] : allocateOtherArray();
    }

    private static native Object allocateOtherArray();
}
