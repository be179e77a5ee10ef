package java.lang;

/** A marker. */
public interface Cloneable {}
