package java.io;

/** A marker. */
public interface Serializable {}
