package faults.fallback;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;

import com.aparapi.Kernel;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A kernel that prints falls back, and its lines reach System.out once each. */
class FallbackPrintingTest {
    @Test
    void fallbackPrinting() {
        int[] out = new int[4];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] += 7;
                System.out.println(1000 + getGlobalId());
            }
        };
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream original = System.out;
        System.setOut(new PrintStream(printed, true));
        try {
            kernel.execute(4);
        } finally {
            System.setOut(original);
        }
        assertTrue(!kernel.isRunningCL(), "claims to run on OpenCL");
        assertExact(new int[] {7, 7, 7, 7}, out, "out");
        assertExact(List.of("1000", "1001", "1002", "1003"),
                printed.toString().lines().filter(line -> line.matches("\\d+")).sorted().toList(),
                "lines");
    }
}
