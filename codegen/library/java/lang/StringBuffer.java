package java.lang;

import bc2cl.device.Intrinsics;
import bc2cl.device.MadeOnly;
import java.io.Serializable;

/** What compilers for Java 1.4 and before concatenate a message with. The text is not kept. */
@MadeOnly
public final class StringBuffer implements Serializable, CharSequence {
    public StringBuffer() {}

    public StringBuffer(String start) {}

    public StringBuffer append(boolean value) {
        return this;
    }

    public StringBuffer append(char value) {
        return this;
    }

    public StringBuffer append(int value) {
        return this;
    }

    public StringBuffer append(long value) {
        return this;
    }

    public StringBuffer append(float value) {
        return this;
    }

    public StringBuffer append(double value) {
        return this;
    }

    public StringBuffer append(String value) {
        return this;
    }

    public StringBuffer append(Object value) {
        return append(String.valueOf(value));
    }

    public String toString() {
        return Intrinsics.unknownText();
    }
}
