package java.lang;

import bc2cl.device.MadeOnly;

/** A bad index into a string. The JDK's would build its message wherever one may be caught. */
@MadeOnly
public class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {
    public StringIndexOutOfBoundsException() {}

    public StringIndexOutOfBoundsException(String message) {
        super(message);
    }

    public StringIndexOutOfBoundsException(int index) {
        super("String index out of range: " + index);
    }
}
