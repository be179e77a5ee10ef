package java.lang;

import bc2cl.device.Host;
import bc2cl.device.Intrinsics;

/** The root class. */
@SuppressWarnings("checkstyle:MethodName")
public class Object {
    public Object() {}

    public boolean equals(Object other) {
        return this == other;
    }

    public int hashCode() {
        return Host.identityHash(this);
    }

    public final Class<?> getClass() {
        return Intrinsics.classOf(this);
    }

    protected Object clone() throws CloneNotSupportedException {
        if (!(this instanceof Cloneable)) {
            throw new CloneNotSupportedException(getClass().getName());
        }
        return perClass$copy();
    }

    // The translator writes these methods for each class, under names that no user takes.

    native Object perClass$copy();

    native String perClass$getName();

    native String perClass$getSimpleName();

    public String toString() {
        return Intrinsics.unknownText();
    }
}
