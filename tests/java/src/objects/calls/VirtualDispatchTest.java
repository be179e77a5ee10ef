package objects.calls;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/**
 * A virtual call picks its method for each object, whether it comes from the host or is created in
 * the kernel.
 */
class VirtualDispatchTest {
    abstract static class Shape {
        final int side;

        Shape(int side) {
            this.side = side;
        }

        abstract int area();
    }

    static class Square extends Shape {
        Square(int side) {
            super(side);
        }

        @Override
        int area() {
            return side * side;
        }
    }

    static final class Frame extends Square {
        final int hole;

        Frame(int side, int hole) {
            super(side);
            this.hole = hole;
        }

        @Override
        int area() {
            return super.area() - hole * hole;
        }
    }

    static Shape shape(int n) {
        return n % 3 == 0 ? new Frame(n, n / 2) : new Square(n);
    }

    @Test
    void virtualDispatch() {
        Shape[] shapes = new Shape[16];
        Arrays.setAll(shapes, VirtualDispatchTest::shape);
        int[] out = new int[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                out[i] = 1000 * shapes[i].area() + shape(i + 1).area();
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            assertExact(1000 * shapes[i].area() + shape(i + 1).area(), out[i], "out " + i);
        }
    }
}
