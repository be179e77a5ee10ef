package workloads;

import static common.Data.onCores;
import static common.Data.sample;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/**
 * One thing to time.
 *
 * @param call runs the kernel
 * @param stream leaves the same result, by a parallel stream
 * @param check holds the result against plain Java
 */
record Job(Kernel kernel, Runnable call, Runnable stream, Runnable check) {
    /** For a kernel whose work-item i stores {@code at(i)} in {@code out[i]}. */
    static Job of(Kernel kernel, int[] out, IntUnaryOperator at) {
        Runnable check = () -> sample(out.length, 0, at::applyAsInt, i -> out[i]);
        return new Job(kernel, () -> kernel.execute(Range.create(out.length)),
                onCores(out.length, i -> out[i] = at.applyAsInt(i)), check);
    }

    /** The same for floats, which another implementation need not round as Java does. */
    static Job of(Kernel kernel, float[] out, IntToDoubleFunction at) {
        Runnable check = () -> sample(out.length, 1e-3, at, i -> out[i]);
        return new Job(kernel, () -> kernel.execute(Range.create(out.length)),
                onCores(out.length, i -> out[i] = (float) at.applyAsDouble(i)), check);
    }
}
