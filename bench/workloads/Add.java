package workloads;

import static common.Data.floats;
import static common.Data.onCores;
import static common.Data.sample;

import com.aparapi.Kernel;
import com.aparapi.Range;

/** Adds two arrays: next to no work, so it times calls and transfers. */
final class Add extends Kernel {
    final float[] a, b, sum;

    Add(float[] a, float[] b, float[] sum) {
        this.a = a;
        this.b = b;
        this.sum = sum;
    }

    @Override
    public void run() {
        int i = getGlobalId();
        sum[i] = a[i] + b[i];
    }

    Runnable stream() {
        return onCores(sum.length, i -> sum[i] = a[i] + b[i]);
    }

    void check() {
        sample(sum.length, 0, i -> a[i] + b[i], i -> sum[i]);
        for (int i = 0; i < a.length; i++) {
            a[i] += 1; // the next call must see fresh input
        }
    }

    /** A thousand calls on 256 elements: the cost of one execute(), in microseconds. */
    static Job launch() {
        Add kernel = new Add(floats(256), floats(256), new float[256]);
        Range range = Range.create(256);
        Runnable call = () -> {
            for (int i = 0; i < 1000; i++) {
                kernel.execute(range);
            }
        };
        Runnable stream = () -> {
            for (int i = 0; i < 1000; i++) {
                kernel.stream().run();
            }
        };
        return new Job(kernel, call, stream, kernel::check);
    }

    /** A fresh instance of a known kernel class for every call. */
    static Job newInstance() {
        Add model = new Add(floats(4096), floats(4096), new float[4096]);
        Runnable call = () ->
                new Add(model.a, model.b, model.sum).execute(Range.create(4096)).dispose();
        return new Job(model, call, model.stream(), model::check);
    }

    static Job vectorAdd(int n) {
        Add kernel = new Add(floats(n), floats(n), new float[n]);
        return new Job(kernel, () -> kernel.execute(Range.create(n)), kernel.stream(),
                kernel::check);
    }
}
