package java.lang;

/** Only a type here, so that strings and buffers have it even with no JDK to read. */
public interface CharSequence {}
