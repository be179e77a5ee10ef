package usage;

import static support.KernelAssertions.assertFailsWith;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/**
 * In the Java thread pool, a work item that throws does not leave its group waiting at a barrier.
 */
class FailureBeforeBarrierInJavaTest {
    @SuppressWarnings("deprecation")
    @Test
    void failureBeforeBarrierInJava() {
        int[] out = new int[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId(), share = 60 / (i - 5);
                localBarrier();
                out[i] = share;
            }
        };
        kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        assertFailsWith(ArithmeticException.class, () -> kernel.execute(Range.create(16, 8)));
    }
}
