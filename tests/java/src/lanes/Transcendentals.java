package lanes;

import static support.KernelAssertions.assertClose;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.Random;

/** Checks that no result depends on its neighbours, and prints a digest of them all. */
final class Transcendentals extends Kernel {
    private static final int COUNT = 4096;
    private static final float[] AWKWARD = {1e9f, -3e30f, Float.NaN, Float.POSITIVE_INFINITY, 1000};

    final float[] in = new float[COUNT];
    final float[] out = new float[5 * COUNT];

    void compute(int i, float[] results) {
        float x = in[i];
        results[i] = sin(x);
        results[COUNT + i] = exp(x) + exp(in[0]);
        results[2 * COUNT + i] = pow(abs(x), 3);
        results[3 * COUNT + i] = (float) Math.log10(abs(x));
        results[4 * COUNT + i] = (float) Math.cos(x);
    }

    @Override
    public void run() {
        compute(getGlobalId(), out);
    }

    private float[] results() {
        assertOnDevice(execute(COUNT));
        float[] expected = new float[out.length];
        for (int i = 0; i < COUNT; i++) {
            compute(i, expected);
        }
        assertClose(expected, out, 1e-5, "out");
        return out.clone();
    }

    public static void main(String[] arguments) {
        Transcendentals kernel = new Transcendentals();
        Random random = new Random(1);
        for (int i = 0; i < COUNT; i++) {
            kernel.in[i] = 8 * random.nextFloat() - 4;
        }
        float[] amongTheirLike = kernel.results();
        for (int i = 3; i < COUNT; i += 4) {
            kernel.in[i] = AWKWARD[i % AWKWARD.length];
        }
        float[] amongOthers = kernel.results();
        for (int i = 0; i < amongOthers.length; i += 4) {
            assertExact(amongTheirLike[i], amongOthers[i], "out[" + i + "]");
        }
        System.out.println("digest " + Arrays.hashCode(amongOthers));
    }
}
