package java.lang;

import bc2cl.device.Intrinsics;
import java.io.Serializable;

/** A class, which a kernel can compare or name in a message. */
public final class Class<T> implements Serializable {
    private Class() {}

    public String getName() {
        return Intrinsics.unknownText();
    }

    public String getSimpleName() {
        return Intrinsics.unknownText();
    }
}
