package java.lang;

import bc2cl.device.Intrinsics;
import bc2cl.device.MadeOnly;
import bc2cl.device.RealText;

/** A malformed number. The JDK's parsers make one through the static methods. */
@MadeOnly
public class NumberFormatException extends IllegalArgumentException {
    public NumberFormatException() {}

    public NumberFormatException(String message) {
        super(message);
    }

    @RealText
    static NumberFormatException forInputString(String text) {
        return new NumberFormatException(Intrinsics.keepsMessages()
                ? "For input string: \"" + text + "\"" : Intrinsics.unknownText());
    }

    static NumberFormatException forInputString(String text, int radix) {
        return radix == 10 ? forInputString(text)
                : new NumberFormatException(Intrinsics.unknownText());
    }
}
