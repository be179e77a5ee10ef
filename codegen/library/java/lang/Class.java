package java.lang;

import bc2cl.device.Host;
import bc2cl.device.Intrinsics;
import java.io.Serializable;

/** A class, which a kernel can compare, name in a message, or ask for its enum constants. */
public final class Class<T> implements Serializable {
    private Class() {}

    public T[] getEnumConstants() {
        T[] constants = getEnumConstantsShared();
        return constants == null ? null : constants.clone();
    }

    @SuppressWarnings("unchecked")
    T[] getEnumConstantsShared() {
        return (T[]) Host.enumConstants(this);
    }

    public String getName() {
        return Intrinsics.unknownText();
    }

    public String getSimpleName() {
        return Intrinsics.unknownText();
    }
}
