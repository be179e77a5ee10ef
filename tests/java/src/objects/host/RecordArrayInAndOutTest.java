package objects.host;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Records are read from one array, and new ones are stored into another for the host to see. */
class RecordArrayInAndOutTest {
    record Reading(int sensor, float value) {}

    @Test
    void recordArrayInAndOut() {
        Reading[] in = new Reading[16], out = new Reading[16];
        Arrays.setAll(in, i -> new Reading(i, i / 4f));
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                Reading reading = in[15 - i];
                if (i % 4 != 0) {
                    out[i] = new Reading(reading.sensor() + 100, -reading.value());
                }
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            assertExact(
                    i % 4 == 0 ? null : new Reading(115 - i, -((15 - i) / 4f)), out[i], "out " + i);
        }
    }
}
