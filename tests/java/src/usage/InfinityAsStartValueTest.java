package usage;

import static support.KernelAssertions.assertClose;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** The float infinities work as start values of a running minimum and maximum. */
class InfinityAsStartValueTest {
    @Test
    void infinityAsStartValue() {
        float[] values = {4, -2.5f, 9}, lows = new float[4], highs = new float[4];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int count = getGlobalId();
                float low = Float.POSITIVE_INFINITY, high = Float.NEGATIVE_INFINITY;
                for (int k = 0; k < count; k++) {
                    if (values[k] < low) {
                        low = values[k];
                    }
                    if (values[k] > high) {
                        high = values[k];
                    }
                }
                lows[count] = low;
                highs[count] = high;
            }
        };
        kernel.execute(4);
        assertOnDevice(kernel);
        assertClose(new float[] {Float.POSITIVE_INFINITY, 4, -2.5f, -2.5f}, lows, 0, "lows");
        assertClose(new float[] {Float.NEGATIVE_INFINITY, 4, 4, 9}, highs, 0, "highs");
    }
}
