package bc2cl.device;

/**
 * Marks a class whose literals and concatenations have characters, as a program's do. In the rest
 * of the library they are only messages.
 */
public @interface RealText {}
