package stress;

import bc2cl.Scope;
import com.aparapi.Kernel;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;

/**
 * Each pass adds one to data that travels in every way: a large array, a small one, rows, objects,
 * and an array that is only written. A pass that is lost, or run twice, shows in the counts.
 */
public class Tally extends Kernel {
    private static final int FEW = 64;
    private static final int ROW = 16;

    private final int[] large;
    private final int[] output;
    private final int[] small = new int[FEW];
    private final int[][] rows = new int[FEW / ROW][ROW];
    private final Cell[] cells = new Cell[FEW];
    /** Each element has counted at least the first, and at most the second. */
    private int passesSeen;
    private int passesBegun;

    static final class Cell {
        int value;
    }

    /** The size is at least 64. */
    public Tally(int size) {
        large = new int[size];
        output = new int[size];
        Arrays.setAll(cells, i -> new Cell());
        fill();
    }

    /** Chooses between buffers on the Java arrays and the copies that a discrete device needs. */
    public static void shareMemory(boolean shared) {
        OpenCLDevice.listDevices(null).forEach(device -> device.setSharedMemory(shared));
    }

    @Override
    public void run() {
        int i = getGlobalId();
        output[i] = ++large[i];
        if (i < FEW) {
            small[i]++;
            rows[i / ROW][i % ROW]++;
            cells[i].value++;
        }
    }

    /**
     * Runs the passes and checks every element. If that throws, it first checks that each element
     * has its old value or one that a pass wrote; the kernel then needs a {@link #restart}.
     */
    public synchronized Tally advance(int passes) {
        try {
            advanceUnseen(passes).fetch();
            passesSeen = passesBegun;
        } finally {
            verify();
        }
        return this;
    }

    /** Like {@link #advance}, in a scope that keeps all, or all but the small array. */
    @SuppressWarnings("try")
    public void advanceInScope(int calls, boolean keepsAll) {
        try {
            try (Scope scope = Scope.keep(large, output, rows, cells, keepsAll ? small : large)) {
                for (int call = 0; call < calls; call++) {
                    advanceUnseen(1);
                }
            }
            passesSeen = passesBegun;
        } finally {
            verify();
        }
    }

    /** In explicit mode this leaves the results on the device. */
    public Tally advanceUnseen(int passes) {
        passesBegun += passes;
        execute(large.length, passes);
        return this;
    }

    /** Checks what the device has left after a failure. */
    public void fetchAndVerify() {
        fetch();
        verify();
    }

    public Tally putAll() {
        put(large).put(output).put(small).put(rows);
        return this;
    }

    public void restart() {
        fill();
        putAll();
    }

    private void fill() {
        passesSeen = 0;
        passesBegun = 0;
        Arrays.setAll(large, Tally::start);
        Arrays.setAll(output, Tally::start);
        for (int i = 0; i < FEW; i++) {
            small[i] = start(i);
            rows[i / ROW][i % ROW] = start(i);
            cells[i].value = start(i);
        }
    }

    private void fetch() {
        get(large).get(output).get(small).get(rows);
    }

    private void verify() {
        verify("large", large);
        verify("output", output);
        verify("small", small);
        verify("rows", Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray());
        verify("cells", Arrays.stream(cells).mapToInt(cell -> cell.value).toArray());
    }

    private void verify(String name, int[] elements) {
        for (int i = 0; i < elements.length; i++) {
            int count = elements[i] - start(i);
            if (count < passesSeen || count > passesBegun) {
                throw new AssertionError(name + "[" + i + "] has counted " + count
                        + " passes, not " + passesSeen + " to " + passesBegun);
            }
        }
    }

    private static int start(int index) {
        return 1_000_003 * (index + 1);
    }
}
