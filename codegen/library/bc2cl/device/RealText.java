package bc2cl.device;

/**
 * Marks a class whose literals and concatenations have characters, as a program's do. In the rest
 * of the library they are only messages. On a method, it says that those are the JDK's word for
 * word, so that they may have characters in a kernel that {@linkplain Intrinsics#keepsMessages
 * reads them}.
 */
public @interface RealText {}
