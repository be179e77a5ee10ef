package workloads;

import static common.Data.floats;
import static common.Data.onCores;
import static common.Data.sample;

import com.aparapi.Kernel;
import com.aparapi.Range;

/** Prices options, with transcendental functions. */
final class BlackScholes extends Kernel {
    final float[] spot, call;

    BlackScholes(int n) {
        spot = floats(n);
        call = new float[n];
    }

    float normal(float x) {
        float t = 1 / (1 + 0.2316419f * abs(x));
        float tail = 0.39894228f * exp(-x * x / 2) * t
                * (0.31938153f
                        + t
                                * (-0.35656378f
                                        + t * (1.7814779f + t * (-1.821256f + t * 1.3302745f))));
        return x < 0 ? tail : 1 - tail;
    }

    float price(float u) {
        float s = 20 + 80 * u, years = 0.5f + 4 * u, spread = 0.3f * sqrt(years);
        float d = (log(s / 60) + 0.065f * years) / spread;
        return s * normal(d) - 60 * exp(-0.02f * years) * normal(d - spread);
    }

    Runnable stream() {
        return onCores(spot.length, i -> call[i] = price(spot[i]));
    }

    @Override
    public void run() {
        int i = getGlobalId();
        call[i] = price(spot[i]);
    }

    static Job blackScholes(boolean large) {
        int n = large ? 1 << 25 : 1 << 21;
        BlackScholes kernel = new BlackScholes(n);
        Runnable check = () -> sample(
                n, 1e-3, i -> kernel.price(kernel.spot[i]), i -> kernel.call[i]);
        return new Job(kernel, () -> kernel.execute(Range.create(n)), kernel.stream(), check);
    }

    /** A length with no useful divisor, as real data has. */
    static Job primeRange(boolean large) {
        int n = large ? 33_554_393 : 2_097_143;
        BlackScholes kernel = new BlackScholes(n);
        kernel.setExplicit(true);
        kernel.put(kernel.spot);
        Runnable check = () -> {
            kernel.get(kernel.call);
            sample(n, 1e-3, i -> kernel.price(kernel.spot[i]), i -> kernel.call[i]);
        };
        return new Job(kernel, () -> kernel.execute(Range.create(n)), kernel.stream(), check);
    }
}
