package java.lang;

import bc2cl.device.Intrinsics;
import bc2cl.device.MadeOnly;
import bc2cl.device.RealText;
import java.io.Serializable;

/** An exception: its class, and what the host needs to rebuild its message. Causes are dropped. */
@MadeOnly
public class Throwable implements Serializable {
    /** Marks a message's number. The operands of a failed check, kept in its place, are ints. */
    private static final long CONSTRUCTED = 1L << 32;

    private final long first;

    private final long second;

    /** Null unless the kernel {@linkplain Intrinsics#keepsMessages keeps messages}. */
    private final String kept;

    public Throwable() {
        first = CONSTRUCTED;
        second = 0;
        kept = null;
    }

    public Throwable(String message) {
        first = CONSTRUCTED | Intrinsics.textNumber(message);
        second = Intrinsics.textOperand(message);
        kept = Intrinsics.keepsMessages() ? message : null;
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

    /** Of the failed checks, only a division has the same message in every JVM. */
    @RealText
    public String getMessage() {
        if (first == CONSTRUCTED) {
            return null;
        } else if (!Intrinsics.keepsMessages()) {
            return Intrinsics.unknownMessage();
        } else if (first >> Integer.SIZE == CONSTRUCTED >> Integer.SIZE) {
            return Intrinsics.readable(kept);
        }
        return Intrinsics.readable(
                this instanceof ArithmeticException ? "/ by zero" : Intrinsics.unknownText());
    }

    public String getLocalizedMessage() {
        return getMessage();
    }

    @RealText
    public String toString() {
        if (!Intrinsics.keepsMessages()) {
            return Intrinsics.unknownMessage();
        }
        String message = getLocalizedMessage();
        return message == null ? getClass().getName() : getClass().getName() + ": " + message;
    }

    public Throwable initCause(Throwable cause) {
        return this;
    }

    /** Lets a try statement with resources run; like a cause, the other exception is dropped. */
    public final void addSuppressed(Throwable other) {}
}
