package java.lang;

/** Is here so that strings and buffers have this type even with no JDK to read. */
public interface CharSequence {
    int length();

    char charAt(int index);
}
