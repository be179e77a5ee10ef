package parallel;

import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import com.aparapi.internal.kernel.KernelManager;
import org.junit.jupiter.api.Test;
import support.FreshJvm;

/** The tests name a device, so that even the smallest call of a test runs there. */
class NamedDeviceTest {
    static final class Tiny {
        public static void main(String[] arguments) {
            int[] cell = new int[1];
            Parallel.forEach(1, i -> cell[i] = 1);
            KernelManager manager = KernelManager.instance();
            StringBuilder report = new StringBuilder();
            manager.reportDeviceUsage(report, false);
            assertTrue(report.toString().contains("$Tiny:\n    used "
                    + manager.bestDevice().getShortDescription()), report.toString());
        }
    }

    @Test
    void inTheJvmOfTheTests() {
        Tiny.main(new String[0]);
    }

    @Test
    void inAFreshJvm() {
        new FreshJvm().run(Tiny.class).assertSuccess();
    }
}
