package demo;

import com.aparapi.Kernel;
import demo.shapes.Shape;

/** No kernel itself, but it contains some. */
public class Outer {
    final int[] totals = new int[64];

    /** Reads an array of an interface type. */
    class Inner extends Kernel {
        Shape[] shapes;

        @Override
        public void run() {
            totals[getGlobalId()] = shapes[getGlobalId()].area();
        }
    }

    Kernel anonymous(int offset) {
        return new Kernel() {
            @Override
            public void run() {
                totals[getGlobalId()] += offset;
            }
        };
    }
}
