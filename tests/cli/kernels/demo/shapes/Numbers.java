package demo.shapes;

/** A helper that the output shows by its constant. */
public final class Numbers {
    public static int scramble(int value) {
        return value + 1234567;
    }
}
