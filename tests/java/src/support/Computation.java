package support;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.stream.IntStream;

/** A kernel in which each work-item computes one number, and changes nothing else. */
public abstract class Computation extends Kernel {
    private long[] results;

    protected abstract long compute(int item);

    @Override
    public final void run() {
        results[getGlobalId()] = compute(getGlobalId());
    }

    /** Runs on the device, compares with plain calls of compute, and returns the results. */
    public final long[] assertSameAsJvm(int items) {
        results = new long[items];
        execute(items);
        assertOnDevice(this);
        assertExact(IntStream.range(0, items).mapToLong(this::compute).toArray(), results, "item");
        return results;
    }
}
