package arithmetic;

import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.ArrayList;
import java.util.List;

/** A kernel that computes a list of results from each triple of operands, as the JVM must too. */
abstract class Sweep extends Kernel {
    static final int MOST_RESULTS = 48;

    private final Operands in;
    private final int count;
    private long[] results;

    Sweep(Operands in) {
        this.in = in;
        count = in.xs.length;
    }

    /** Calls {@link #put} with rising places. */
    abstract void compute(int item, float x, float y, float z, double d, long n);

    final void put(int item, int place, long result) {
        results[place * count + item] = result;
    }

    final void put(int item, int place, boolean result) {
        put(item, place, result ? 1L : 0L);
    }

    final void put(int item, int place, float result) {
        put(item, place, (long) Float.floatToIntBits(result));
    }

    final void put(int item, int place, double result) {
        put(item, place, Double.doubleToLongBits(result));
    }

    private void computeItem(int item) {
        compute(item, in.xs[item], in.ys[item], in.zs[item], in.doubles[item], in.longs[item]);
    }

    @Override
    public final void run() {
        computeItem(getGlobalId());
    }

    /** Runs on the device, with no fallback. Describes the first wrong result of each place. */
    final List<String> differences() {
        long[] actual = new long[MOST_RESULTS * count];
        results = actual;
        execute(count);
        assertOnDevice(this);
        results = new long[actual.length];
        for (int item = 0; item < count; item++) {
            computeItem(item);
        }
        List<String> differences = new ArrayList<>();
        for (int at = 0; at < actual.length; at++) {
            if (actual[at] != results[at]) {
                int item = at % count;
                differences.add(String.format("result %d of %a, %a, %a, %a, %d is %x, not %x",
                        at / count, in.xs[item], in.ys[item], in.zs[item], in.doubles[item],
                        in.longs[item], actual[at], results[at]));
                at += count - 1 - item;
            }
        }
        return differences;
    }

    final void assertSameAsJvm() {
        List<String> differences = differences();
        if (!differences.isEmpty()) {
            throw new AssertionError(getClass().getName() + "\n" + String.join("\n", differences));
        }
    }
}
