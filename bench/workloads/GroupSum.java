package workloads;

import static common.Data.floats;
import static common.Data.onCores;
import static common.Data.sample;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.stream.IntStream;

/** Sums each work-group in local memory, with data that stays on the device. */
final class GroupSum extends Kernel {
    final float[] values, sums;
    @Local final float[] scratch = new float[256];

    GroupSum(int n) {
        values = floats(n);
        sums = new float[n / 256];
    }

    @Override
    public void run() {
        int lane = getLocalId();
        scratch[lane] = values[getGlobalId()];
        for (int stride = getLocalSize() / 2; stride > 0; stride /= 2) {
            localBarrier();
            if (lane < stride) {
                scratch[lane] += scratch[lane + stride];
            }
        }
        if (lane == 0) {
            sums[getGroupId()] = scratch[0];
        }
    }

    static Job reduce(boolean large) {
        int n = large ? 1 << 27 : 1 << 22;
        GroupSum kernel = new GroupSum(n);
        kernel.setExplicit(true);
        kernel.put(kernel.values);
        Range range = Range.create(n, 256);
        Runnable check = () -> {
            kernel.get(kernel.sums);
            sample(n / 256, 1e-4, group -> IntStream.range(256 * group, 256 * group + 256)
                    .mapToDouble(i -> kernel.values[i]).sum(), group -> kernel.sums[group]);
        };
        Runnable stream = onCores(n / 256, group -> {
            float sum = 0;
            for (int i = 0; i < 256; i++) {
                sum += kernel.values[group * 256 + i];
            }
            kernel.sums[group] = sum;
        });
        return new Job(kernel, () -> kernel.execute(range), stream, check);
    }
}
