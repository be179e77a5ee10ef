package faults.fallback;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;

import com.aparapi.Kernel;
import java.text.MessageFormat;
import org.junit.jupiter.api.Test;

/** A kernel that formats with {@code java.text} falls back and is right. */
class FallbackStringsTest {
    @Test
    void fallbackStrings() {
        String[] labels = new String[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                labels[getGlobalId()] = MessageFormat.format("item {0}", getGlobalId());
            }
        };
        kernel.execute(16);
        assertTrue(!kernel.isRunningCL(), "claims to run on OpenCL");
        for (int i = 0; i < 16; i++) {
            assertExact("item " + i, labels[i], "label " + i);
        }
    }
}
