package fuzz.subject;

/** The classes whose objects generated programs make, and find on the host. */
public final class Model {
    private Model() {
    }

    /** An immutable value. */
    public record Pair(int key, float weight) {
        public Pair plus(Pair other) {
            return new Pair(key + other.key, weight + other.weight);
        }

        public int scaled(int factor) {
            return key * factor;
        }
    }

    /** A value inside a value, with a constructor that does work. */
    public record Span(Pair from, Pair to, long mark) {
        public Span {
            if (from.key() > to.key()) {
                Pair spare = from;
                from = to;
                to = spare;
            }
        }
    }

    /** A mutable object. Each work-item has one on the host, and may make more. */
    public static final class Cell {
        public int count;
        public byte tag;
        public double level;
        public Pair pair = new Pair(1, 2);

        public Cell(int count) {
            this.count = count;
        }

        public int next() {
            return count++;
        }

        public Cell add(int amount) {
            count += amount;
            return this;
        }

        public void swap(Cell other) {
            int spare = count;
            count = other.count;
            other.count = spare;
        }

        @Override
        public String toString() {
            return count + " " + tag + " " + level + " " + pair;
        }
    }

    /** A mutable object that refers to mutable things. Only kernels make one. */
    public static final class Holder {
        public Cell cell;
        public int[] items;

        public Holder(Cell cell, int[] items) {
            this.cell = cell;
            this.items = items;
        }
    }

    /** A list that only the host makes. */
    public record Link(int value, Link next) {
    }

    /** Something with several implementations. */
    public interface Shape {
        int measure(int scale);

        default int corners() {
            return 0;
        }
    }

    /** A shape that is a record. */
    public record Circle(int radius) implements Shape {
        @Override
        public int measure(int scale) {
            return 3 * radius * scale;
        }
    }

    /** A shape with a subclass. */
    public static class Square implements Shape {
        public final int side;

        public Square(int side) {
            this.side = side;
        }

        @Override
        public int measure(int scale) {
            return side * side + scale;
        }

        @Override
        public int corners() {
            return 4;
        }

        @Override
        public String toString() {
            return "square " + measure(1);
        }
    }

    /** A shape that calls its superclass. */
    public static final class Cube extends Square {
        private final long depth;

        public Cube(int side, long depth) {
            super(side);
            this.depth = depth;
        }

        @Override
        public int measure(int scale) {
            return (int) (super.measure(scale) * depth >> 3);
        }
    }

    /** Constants with state, one of them with a class of its own. */
    public enum Mode {
        LOW(3),
        HIGH(-70),
        ODD(11) {
            @Override
            public int apply(int value) {
                return value | 1;
            }
        };

        private final int bias;

        Mode(int bias) {
            this.bias = bias;
        }

        public int apply(int value) {
            return value + bias;
        }
    }

    /** An exception that is no class of the JDK. */
    public static final class Failure extends IllegalStateException {
        private static final long serialVersionUID = 1;

        public Failure(String message) {
            super(message);
        }
    }
}
