import com.aparapi.Kernel;

/** Kernels whose fields have each kind of declared type. */
final class Kernels {
    enum Mode {
        PLAIN,
        SPECIAL {
        }
    }

    static class Point {
        int[] coordinates;
    }

    static final class Link {
        Link next;
    }

    abstract static class Animal {
    }

    static final class Cat extends Animal {
    }

    static final class Dog extends Animal {
    }

    /** Only its fields matter. */
    abstract static class Fields extends Kernel {
        static int[] table;
        Point first;
        Point second;
        Point[] points;
        float[][] rows;
        Link list;
        Mode mode;
        Animal animal;
        Runnable task;
        Kernel self;
    }

    /** Seven levels of six fields make 300,000 paths. */
    abstract static class Branching extends Kernel {
        Level1 a, b, c, d, e, f;
    }

    static final class Level1 {
        Level2 a, b, c, d, e, f;
    }

    static final class Level2 {
        Level3 a, b, c, d, e, f;
    }

    static final class Level3 {
        Level4 a, b, c, d, e, f;
    }

    static final class Level4 {
        Level5 a, b, c, d, e, f;
    }

    static final class Level5 {
        Level6 a, b, c, d, e, f;
    }

    static final class Level6 {
        int[] a, b, c, d, e, f;
    }

    static final class Box<T> {
        T content;
    }

    static final class Weight {
        int grams;
    }

    /** Casts in a class that is first read after the erased field has been followed. */
    static final class Scale {
        static int weigh(Object thing) {
            return ((Weight) thing).grams + 555555;
        }
    }

    static final class Generic extends Kernel {
        final int[] results = new int[8];
        Box<Weight> box;

        @Override
        public void run() {
            results[getGlobalId()] = Scale.weigh(box.content);
        }
    }

        /** Goes through most of the translator: objects, a recursion, a lambda and a handler. */
    static final class Varied extends Kernel {
        final int[] results = new int[8];
        Animal animal;

        int count(int left, Weight weight) {
            weight.grams++;
            return left == 0 ? weight.grams : count(left - 1, weight) + results[left];
        }

        @Override
        public void run() {
            java.util.function.IntSupplier task = () -> count(getGlobalId(), new Weight());
            try {
                results[0] = task.getAsInt();
            } catch (ArithmeticException e) {
                results[1] = animal instanceof Cat ? 1 : 2;
            }
        }
    }

    static final class Alone extends Kernel {
        final int[] results = new int[8];

        @Override
        public void run() {
            results[getGlobalId()] = 31337;
        }
    }
}
