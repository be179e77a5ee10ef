import java.io.Serializable;
import java.util.function.IntSupplier;

/** A little of everything that javac puts into a class file. */
@Sample.Marked(number = 7, text = "class", kinds = {int.class}, inner = @Deprecated)
abstract class Sample implements Serializable, Runnable {
    static final long LARGE = -5_000_000_000L;
    static final String GREETING = "\0 \u00e9 \ud83d\ude00";
    private static final long serialVersionUID = 1;

    @Deprecated
    @Marked(number = -1, state = Thread.State.NEW)
    final float[][] cells = new float[2][3];

    @interface Marked {
        int number();

        String text() default "";

        Class<?>[] kinds() default {};

        Thread.State state() default Thread.State.BLOCKED;

        Deprecated inner() default @Deprecated;
    }

    double divide(int dividend, int divisor) {
        IntSupplier quotient = () -> dividend / divisor;
        try {
            return quotient.getAsInt() * 0.25 + 1.5f * divisor;
        } catch (ArithmeticException e) {
            return 100_000;
        }
    }

    static int choose(int key) {
        switch (key) {
            case 1:
            case 2:
            case 3:
                key += 1000;
                break;
            default:
                key = new int[key].length;
        }
        switch (key) {
            case -70:
                return 1;
            case 9000:
                return 2;
            default:
                return 3;
        }
    }
}
