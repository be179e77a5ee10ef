package java.lang;

import bc2cl.device.Host;
import bc2cl.device.Intrinsics;
import java.io.Serializable;

/** The superclass of enums, whose constants are all host objects. */
public abstract class Enum<E extends Enum<E>> implements Comparable<E>, Serializable {
    private final String name;

    private final int ordinal;

    protected Enum(String name, int ordinal) {
        this.name = name;
        this.ordinal = ordinal;
    }

    public final int ordinal() {
        return ordinal;
    }

    public final String name() {
        return name;
    }

    public String toString() {
        return name;
    }

    public final boolean equals(Object other) {
        return this == other;
    }

    public final int hashCode() {
        return Host.identityHash(this);
    }

    @SuppressWarnings("unchecked")
    public final Class<E> getDeclaringClass() {
        return (Class<E>) Host.declaringClass(this);
    }

    public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
        for (T constant : type.getEnumConstantsShared()) {
            if (constant.name().equals(name)) {
                return constant;
            }
        }
        if (name == null) {
            throw new NullPointerException("Name is null");
        }
        throw new IllegalArgumentException(Intrinsics.unknownText());
    }

    public final int compareTo(E other) {
        return ordinal - other.ordinal();
    }
}
