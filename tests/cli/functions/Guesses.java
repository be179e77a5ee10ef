import bc2cl.Parallel;
import java.util.function.IntUnaryOperator;

/** Loops whose data need not be of its declared class. A comment gives the verdict on each. */
class Guesses {
    private static final int[] OUT = new int[100];

    static class Loud {
        int apply(int value) {
            System.out.println(value);
            return value;
        }

        void inherited() {
            Parallel.forEach(100, i -> OUT[i] = apply(i)); // translates
        }

        @Override
        public int hashCode() {
            return apply(0);
        }

        @Override
        public boolean equals(Object other) {
            return this == other;
        }
    }

    static class Twice extends Loud {
        @Override
        int apply(int value) {
            return 2 * value;
        }
    }

    static class Quiet {
        int apply(int value) {
            return value;
        }

        final void print(int value) {
            System.out.println(value);
        }
    }

    static class Spoiled extends Quiet {
        @Override
        int apply(int value) {
            System.out.println(value);
            return value;
        }
    }

    static class Applying extends com.aparapi.Kernel {
        private final Loud twice = new Twice();

        @Override
        public void run() {
            OUT[getGlobalId()] = twice.apply(1);
        }
    }

    record Point(int x) {}

    static boolean isLoud(Object object) {
        return object instanceof Loud;
    }

    private static <T> void hash(T[] objects) {
        Parallel.forEach(100, i -> OUT[i] = objects[i].hashCode()); // translates
    }

    private static void map(IntUnaryOperator function) {
        Parallel.forEach(100, i -> OUT[i] = function.applyAsInt(i)); // unknown
    }

    static void traced() {
        Loud twice = new Twice();
        Parallel.forEach(100, i -> OUT[i] = twice.apply(i)); // translates
        twice.inherited();
        Quiet spoiled = new Spoiled();
        Parallel.forEach(100, i -> OUT[i] = spoiled.apply(i)); // refused
        hash(new Point[] {new Point(1)});
        map(i -> i + 1);
    }

    record Holder(IntUnaryOperator function) {}

    static void onlyFunctionOfItsField() {
        Holder holder = new Holder(new Spoiled()::apply); // refused
        Parallel.ints(100, holder.function()).sum();
    }

    static void oneLine(boolean flag) {
        Quiet quiet = new Quiet();
        Quiet spoiled = new Spoiled();
        Parallel.forEach(100, flag ? quiet::apply : spoiled::apply); // translates // refused
    }

    /** Apart, since a cast adds to the guesses for its whole class. */
    static class Casts {
        private static final Object HIDDEN = new Object[] {new Spoiled()};
        private static final Object[] NESTED = {new Quiet[] {new Spoiled()}};

        static void arraysAsObjects() {
            Parallel.forEach(100, i -> ((Quiet) ((Object[]) HIDDEN)[0]).apply(i)); // refused
            Parallel.forEach(100, i -> ((Quiet[]) NESTED[0])[0].apply(i)); // refused
        }

        static int unrelatedCast(Object object) {
            ((Runnable[]) object)[0].run();
            return Parallel.reduce(100, i -> i, 0, // translates
                (left, right) -> left + right); // translates
        }
    }

    static <T> void guessed(Loud loud, Quiet quiet, T[] objects, IntUnaryOperator function) {
        Parallel.forEach(100, i -> OUT[i] = loud.apply(i)); // unknown
        Parallel.forEach(100, i -> OUT[i] = objects[i].hashCode()); // unknown
        Parallel.forEach(100, i -> OUT[i] = quiet.apply(i)); // translates
        Parallel.forEach(100, i -> quiet.print(i)); // refused
        Parallel.forEach(100, i -> System.out.println(quiet.apply(i))); // refused
        map(function);
    }
}
