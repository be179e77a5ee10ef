package bc2cl.device;

/**
 * Marks a method that works only on objects that the kernel made, or a class whose methods all do,
 * since its fields are not the JDK's.
 */
public @interface MadeOnly {}
