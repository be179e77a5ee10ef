package objects.host;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

/** A new object that can change may be stored for the host. In two places, it is one object. */
class NewMutableObjectForHostTest {
    static class Cell {
        int count;
        long untouched;
        final float weight;

        Cell(int count) {
            this.count = count;
            weight = count / 2f;
        }
    }

    record Holder(Cell cell) {
    }

    private final Cell[] cells = new Cell[8];
    private final Holder[] holders = new Holder[8];

    private static Kernel execute(IntConsumer work) {
        return new Kernel() {
            @Override
            public void run() {
                work.accept(getGlobalId());
            }
        }.execute(4);
    }

    @Test
    void storedInOnePlace() {
        assertOnDevice(execute(i -> {
            for (int k = 2 * i; k < 2 * i + 2; k++) {
                cells[k] = new Cell(7 * k);
            }
        }));
        for (int k = 0; k < cells.length; k++) {
            assertEquals(7 * k, cells[k].count);
            assertEquals(3.5f * k, cells[k].weight);
            assertEquals(0, cells[k].untouched);
        }
    }

    private void assertStaysOneObject(IntConsumer work) {
        assertOnDevice(execute(work));
        assertSame(cells[2], cells[3]);
    }

    @Test
    void storedTwice() {
        assertStaysOneObject(i -> cells[2 * i] = cells[2 * i + 1] = new Cell(i));
    }

    @Test
    void storedInALoop() {
        assertStaysOneObject(i -> {
            Cell cell = new Cell(i);
            for (int k = 2 * i; k < 2 * i + 2; k++) {
                cells[k] = cell;
            }
        });
    }

    @Test
    void copiedFromItsPlace() {
        assertStaysOneObject(i -> {
            cells[2 * i] = new Cell(i);
            cells[2 * i + 1] = cells[2 * i];
        });
    }

    @Test
    void heldByARecordThatIsStoredTwice() {
        assertOnDevice(execute(
            i -> holders[2 * i] = holders[2 * i + 1] = new Holder(new Cell(i))));
        assertSame(holders[2].cell(), holders[3].cell());
    }
}
