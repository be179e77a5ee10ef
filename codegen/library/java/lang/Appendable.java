package java.lang;

/** Only a type, for casts and tests. */
public interface Appendable {}
