package objects.host;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Enum constants have fields and methods, come from arrays and values(), and can be stored. */
class EnumWithStateTest {
    enum Heading {
        NORTH(0, 1),
        EAST(1, 0),
        SOUTH(0, -1),
        WEST(-1, 0);

        final int dx, dy;

        Heading(int dx, int dy) {
            this.dx = dx;
            this.dy = dy;
        }

        Heading right() {
            return values()[(ordinal() + 1) % 4];
        }
    }

    @Test
    void enumWithState() {
        Heading[] headings = {
            Heading.WEST, Heading.NORTH, Heading.SOUTH, Heading.EAST, Heading.NORTH};
        int[] moves = new int[5];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                Heading turned = headings[i].right();
                moves[i] = 10 * turned.dx + turned.dy;
                headings[i] = turned;
            }
        };
        kernel.execute(5);
        assertOnDevice(kernel);
        assertExact(new int[] {1, 10, -10, -1, 10}, moves, "moves");
        assertExact(new Heading[] {Heading.NORTH, Heading.EAST, Heading.WEST, Heading.SOUTH,
            Heading.EAST},
                headings, "headings");
    }
}
