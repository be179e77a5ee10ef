package classes;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import java.util.Arrays;

/** A program to run under JaCoCo, with the kinds of code that it instruments in its own ways. */
public final class Covered {
    private Covered() {
    }

    enum Sign { PLUS, MINUS }

    interface Weights {
        int[] TABLE = {1, 10, 100, 1000};
    }

    interface Shape {
        default int corners() {
            return 4;
        }
    }

    static final class Box implements Shape {
        final int side;

        Box(int side) {
            this.side = side;
        }
    }

    static int compute(int i) {
        int sum = 0;
        for (int k = 0; k < 4; k++) {
            try {
                sum += Weights.TABLE[k] / (k - i);
            } catch (ArithmeticException e) {
                sum += new Box(k).side * new Box(k).corners();
            } finally {
                sum++;
            }
        }
        switch (i % 2 == 0 ? Sign.PLUS : Sign.MINUS) {
            case PLUS: return sum;
            default: return -sum;
        }
    }

    static final class Search extends Kernel {
        int scratch;
        int found;

        @NoCL
        int current() {
            return scratch;
        }

        @Override
        public void run() {
            scratch += getGlobalId();
            if (current() == 3) {
                found = compute(scratch);
            }
        }
    }

    public static void main(String[] arguments) {
        int[] out = new int[4];
        Parallel.forEach(out.length, i -> out[i] = compute(i));
        Search search = new Search();
        search.execute(8);
        int[] expected = new int[out.length];
        Arrays.setAll(expected, Covered::compute);
        System.out.println(Arrays.equals(expected, out) + " " + (search.found == expected[3]) + " "
                + search.scratch);
    }
}
