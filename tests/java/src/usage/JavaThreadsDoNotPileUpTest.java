package usage;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The number of live threads does not grow with the number of kernels run in the Java thread pool.
 */
class JavaThreadsDoNotPileUpTest {
    static final class Subject extends Kernel {
        final int[] out = new int[8];

        @Override
        public void run() {
            out[getGlobalId()] = 1;
        }
    }

    @SuppressWarnings("deprecation")
    @Test
    void javaThreadsDoNotPileUp() {
        int allowed = 64 + 2 * Runtime.getRuntime().availableProcessors();
        int before = Thread.getAllStackTraces().size();
        List<Kernel> kept = new ArrayList<>();
        for (int i = 0; i < 2 * allowed; i++) {
            Subject kernel = new Subject();
            kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
            kernel.execute(Range.create(8, 2));
            assertExact(new int[] {1, 1, 1, 1, 1, 1, 1, 1}, kernel.out, "out");
            kernel.dispose();
            kept.add(kernel);
        }
        int added = Thread.getAllStackTraces().size() - before;
        assertTrue(added <= allowed,
                added + " more threads after " + kept.size() + " disposed kernels");
    }
}
