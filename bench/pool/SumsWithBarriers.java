package pool;

import static common.Harness.check;
import static common.Harness.warmMedians;

import com.aparapi.Kernel;
import com.aparapi.Range;

/** Prints the milliseconds that the pool takes to sum each group of a given size by halving. */
public final class SumsWithBarriers extends Kernel {
    private static final int ITEMS = 1 << 13;

    @Local
    private final int[] partial;
    private final int[] sums;

    private SumsWithBarriers(int groupSize) {
        partial = new int[groupSize];
        sums = new int[ITEMS / groupSize];
    }

    @Override
    public void run() {
        int lane = getLocalId();
        partial[lane] = getGlobalId();
        for (int half = getLocalSize() / 2; half > 0; half /= 2) {
            localBarrier();
            if (lane < half) {
                partial[lane] += partial[lane + half];
            }
        }
        localBarrier();
        if (lane == 0) {
            sums[getGroupId()] = partial[0];
        }
    }

    @SuppressWarnings("deprecation")
    public static void main(String[] arguments) {
        int size = Integer.parseInt(arguments[0]);
        SumsWithBarriers kernel = new SumsWithBarriers(size);
        kernel.setExecutionMode(EXECUTION_MODE.JTP);
        double time = warmMedians(7, () -> kernel.execute(Range.create(ITEMS, size)))[0];
        for (int group = 0; group < kernel.sums.length; group++) {
            int expected = group * size * size + size * (size - 1) / 2;
            check(kernel.sums[group] == expected, "group " + group);
        }
        System.out.println(time);
    }
}
