package usage;

import static support.KernelAssertions.assertExact;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/** Sequential mode runs a kernel without barriers over a range whose local size was left open. */
class SequentialModeDefaultRangeTest {
    @SuppressWarnings("deprecation")
    @Test
    void sequentialModeDefaultRange() {
        int[] out = new int[96];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] += 3 * getGlobalId();
            }
        };
        kernel.setExecutionMode(Kernel.EXECUTION_MODE.SEQ);
        kernel.execute(Range.create(96));
        for (int i = 0; i < 96; i++) {
            assertExact(3 * i, out[i], "out[" + i + "]");
        }
    }
}
