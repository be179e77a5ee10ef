package demo.shapes;

/** An interface whose implementations no kernel names. */
public interface Shape {
    int area();

    /** One that implements it directly. */
    final class Square implements Shape {
        int side;

        @Override
        public int area() {
            return side + 7001;
        }
    }

    /** A step between. */
    abstract class Round implements Shape {
        int radius;
    }

    /** One that implements it through its superclass. */
    final class Disc extends Round {
        @Override
        public int area() {
            return radius + 7002;
        }
    }
}
