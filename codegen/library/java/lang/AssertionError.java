package java.lang;

import bc2cl.device.Intrinsics;
import bc2cl.device.MadeOnly;

/** A failed assertion. A detail that is a string keeps its text. */
@MadeOnly
public class AssertionError extends Error {
    public AssertionError() {}

    public AssertionError(String message, Throwable cause) {
        super(message);
    }

    public AssertionError(Object detail) {
        super(detail instanceof String ? (String) detail : Intrinsics.unknownText());
    }

    public AssertionError(boolean detail) {
        super("" + detail);
    }

    public AssertionError(char detail) {
        super("" + detail);
    }

    public AssertionError(int detail) {
        super("" + detail);
    }

    public AssertionError(long detail) {
        super("" + detail);
    }

    public AssertionError(float detail) {
        super("" + detail);
    }

    public AssertionError(double detail) {
        super("" + detail);
    }
}
