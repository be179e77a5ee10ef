package bc2cl.device;

/**
 * Marks a native method that stands for the JDK's own, so that the library can call it, and so that
 * it is not inherited in its place when there is no JDK to read.
 */
public @interface FromJdk {}
