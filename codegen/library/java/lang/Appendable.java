package java.lang;

/** The library's builders have these methods. For its buffers of chars they are exits. */
public interface Appendable {
    default Appendable append(char unit) {
        return Missing.append();
    }

    default Appendable append(CharSequence text) {
        return Missing.append();
    }

    default Appendable append(CharSequence text, int from, int to) {
        return Missing.append();
    }

    /** An interface cannot have a native method. */
    final class Missing {
        private Missing() {}

        static native Appendable append();
    }
}
