package java.lang;

import bc2cl.device.Intrinsics;
import bc2cl.device.MadeOnly;
import java.io.Serializable;

/** What older compilers concatenate a message with. The text is not kept. */
@MadeOnly
public final class StringBuilder implements Serializable, CharSequence {
    public StringBuilder() {}

    public StringBuilder(String start) {}

    public StringBuilder append(boolean value) {
        return this;
    }

    public StringBuilder append(char value) {
        return this;
    }

    public StringBuilder append(int value) {
        return this;
    }

    public StringBuilder append(long value) {
        return this;
    }

    public StringBuilder append(float value) {
        return this;
    }

    public StringBuilder append(double value) {
        return this;
    }

    public StringBuilder append(String value) {
        return this;
    }

    public StringBuilder append(Object value) {
        return append(String.valueOf(value));
    }

    public String toString() {
        return Intrinsics.unknownText();
    }
}
