package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/**
 * Instances of one kernel class, borrowed from a pool by several threads, each give their own
 * results.
 */
class KernelPoolAcrossThreadsTest {
    static final class Subject extends Kernel {
        final int[] out = new int[128];
        int job;

        @Override
        public void run() {
            out[getGlobalId()] = 1000 * job + getGlobalId();
        }
    }

    @Test
    void kernelPoolAcrossThreads() throws Exception {
        BlockingQueue<Subject> idle = new ArrayBlockingQueue<>(3);
        for (int i = 0; i < 3; i++) {
            idle.add(new Subject());
        }
        ExecutorService threads = Executors.newFixedThreadPool(5);
        List<Future<?>> jobs = new ArrayList<>();
        for (int j = 0; j < 100; j++) {
            int job = j;
            jobs.add(threads.submit(() -> {
                Subject kernel = idle.take();
                try {
                    kernel.job = job;
                    kernel.execute(128);
                    assertOnDevice(kernel);
                    for (int i = 0; i < 128; i++) {
                        assertExact(1000 * job + i, kernel.out[i], "job " + job);
                    }
                } finally {
                    idle.add(kernel);
                }
                return null;
            }));
        }
        threads.shutdown();
        for (Future<?> job : jobs) {
            job.get();
        }
    }
}
