package demo;

import com.aparapi.Kernel;
import java.util.function.IntUnaryOperator;

/**
 * A user's program. Its kernel needs what packaging could hide: class files, private fields of
 * objects, and a lambda.
 */
public final class App {
    private App() {
    }

    private static final class Cell {
        private int value;
    }

    public static void main(String[] arguments) {
        Cell[] cells = {new Cell(), new Cell(), new Cell(), new Cell()};
        IntUnaryOperator square = n -> n * n;
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                cells[getGlobalId()].value = square.applyAsInt(getGlobalId());
            }
        }.execute(cells.length);
        System.out.println(cells[3].value + (kernel.isRunningCL() ? " on a device" : " in Java"));
    }
}
