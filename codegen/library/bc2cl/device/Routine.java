package bc2cl.device;

/**
 * Marks a static function of numbers that the translator treats as it does one of OpenCL's: a call
 * is one pure instruction, and the program gets one copy of the code, however many calls it has.
 * The function may not throw or touch memory, and must end for any arguments, since idle lanes call
 * it too.
 */
public @interface Routine {
    /** A rare routine is kept out of its callers, and is called for one lane at a time. */
    boolean rare() default false;
}
