package java.lang;

import bc2cl.device.Intrinsics;
import bc2cl.device.MadeOnly;
import java.io.Serializable;

/** An exception: its class, and what the host needs to rebuild its message. Causes are dropped. */
@MadeOnly
public class Throwable implements Serializable {
    private final long first;

    private final long second;

    public Throwable() {
        first = 0;
        second = 0;
    }

    public Throwable(String message) {
        first = Intrinsics.textNumber(message);
        second = Intrinsics.textOperand(message);
    }

    public Throwable(String message, Throwable cause) {
        this(message);
    }

    public Throwable(Throwable cause) {
        this(Intrinsics.unknownText());
    }

    protected Throwable(String message, Throwable cause, boolean suppresses, boolean hasTrace) {
        this(message);
    }

    /** Lets a try statement with resources run; like a cause, the other exception is dropped. */
    public final void addSuppressed(Throwable other) {}
}
