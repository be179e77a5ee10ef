package java.lang;

import bc2cl.device.Intrinsics;
import bc2cl.device.MadeOnly;

/** A malformed number. The JDK's parsers make one through the static methods. */
@MadeOnly
public class NumberFormatException extends IllegalArgumentException {
    public NumberFormatException() {}

    public NumberFormatException(String message) {
        super(message);
    }

    static NumberFormatException forInputString(String text) {
        return new NumberFormatException(Intrinsics.unknownText());
    }

    static NumberFormatException forInputString(String text, int radix) {
        return forInputString(text);
    }
}
