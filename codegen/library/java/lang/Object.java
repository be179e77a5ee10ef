package java.lang;

import bc2cl.device.Host;
import bc2cl.device.Intrinsics;

/** The root class. */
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
        return copy$fields();
    }

    /** The translator writes this method for each class, under a name that no user takes. */
    @SuppressWarnings("checkstyle:MethodName")
    native Object copy$fields();

    public String toString() {
        return Intrinsics.unknownText();
    }
}
