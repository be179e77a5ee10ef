package bc2cl.device;

/**
 * Marks a class whose fields are not the JDK's, so that its methods work only on objects that the
 * kernel made.
 */
public @interface MadeOnly {}
