package stress;

import java.util.Arrays;
import maths.Sweep;
import support.Computation;

/** The results that changed after Java 8 are those of the JDK that runs, and so are all maths. */
public final class LibraryOfThisJdk extends Computation {
    /** Sides whose order changes the last bit of Java 8's hypotenuse. */
    private final double[] sides = {0x1.8fd1b48d86e3fp0, 0x1.8fd1bd5afa3c1p0};
    private final Object[] one = {new Unequal()};
    private final Object[] other = one.clone();

    private static final class Unequal {
        @Override
        public boolean equals(Object object) {
            return false;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    @Override
    protected long compute(int item) {
        if (item < 2) {
            return Double.doubleToLongBits(StrictMath.hypot(sides[item], sides[1 - item]));
        }
        return Arrays.equals(one, item == 2 ? one : other) ? 1 : 0;
    }

    public static void main(String[] arguments) {
        new LibraryOfThisJdk().assertSameAsJvm(4);
        Sweep.main(arguments);
    }
}
