package java.lang;

import bc2cl.device.Intrinsics;
import bc2cl.device.MadeOnly;
import java.io.Serializable;

/** An exception: its class, and what the host needs to rebuild its message. Causes are dropped. */
@MadeOnly
public class Throwable implements Serializable {
    /** Marks a message's number. The operands of a failed check, kept in its place, are ints. */
    private static final long CONSTRUCTED = 1L << 32;

    private final long first;

    private final long second;

    public Throwable() {
        first = CONSTRUCTED;
        second = 0;
    }

    public Throwable(String message) {
        first = CONSTRUCTED | Intrinsics.textNumber(message);
        second = Intrinsics.textOperand(message);
    }

    public Throwable(String message, Throwable cause) {
        this(message);
    }

    public Throwable(Throwable cause) {
        this(cause == null ? null : Intrinsics.unknownText());
    }

    protected Throwable(String message, Throwable cause, boolean suppresses, boolean hasTrace) {
        this(message);
    }

    public String getMessage() {
        return first == CONSTRUCTED ? null : Intrinsics.unknownText();
    }

    public String getLocalizedMessage() {
        return getMessage();
    }

    public Throwable initCause(Throwable cause) {
        return this;
    }

    /** Lets a try statement with resources run; like a cause, the other exception is dropped. */
    public final void addSuppressed(Throwable other) {}
}
