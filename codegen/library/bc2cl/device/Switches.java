package bc2cl.device;

/** What a switch on patterns needs, beyond tests for classes and enum constants. */
public final class Switches {
    private Switches() {}

    /** Whether an integer label matches. The compiler allows one only for the four small boxes. */
    public static boolean hasValue(Object selector, int label) {
        if (selector instanceof Character) {
            return (Character) selector == label;
        }
        return selector instanceof Number && ((Number) selector).intValue() == label;
    }
}
