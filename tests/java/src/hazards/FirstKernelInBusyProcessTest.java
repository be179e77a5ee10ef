package hazards;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import support.FreshJvm;

/**
 * The driver starts and builds while other threads rely on the JVM's signal handlers, and none of
 * them notices.
 */
class FirstKernelInBusyProcessTest {
    static volatile boolean done;
    static volatile int zero;
    static volatile Object kept;

    @Test
    void firstKernelInBusyProcess(@TempDir Path emptyCache) {
        new FreshJvm()
                .environment("XDG_CACHE_HOME", emptyCache.toString())
                .run(getClass())
                .assertSuccess();
    }

    public static void main(String[] args) throws InterruptedException {
        AtomicInteger missed = new AtomicInteger();
        Thread dividing = new Thread(() -> {
            while (!done) {
                try {
                    kept = 60 / zero;
                    missed.incrementAndGet();
                } catch (ArithmeticException expected) {
                    kept = expected;
                }
            }
        });
        Thread allocating = new Thread(() -> {
            while (!done) {
                kept = new byte[64 << 10];
            }
        });
        for (Thread thread : new Thread[] {dividing, allocating}) {
            thread.setDaemon(true);
            thread.start();
        }

        int[] out = new int[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = 3 * getGlobalId();
            }
        };
        kernel.execute(64);
        done = true;
        dividing.join();
        assertOnDevice(kernel);
        assertExact(189, out[63], "last");
        assertExact(0, missed.get(), "divisions by zero that did not throw");
    }
}
