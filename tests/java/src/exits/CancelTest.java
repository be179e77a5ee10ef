package exits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** An exit in a late pass has all before it undone, and a cancel must not lose those. */
class CancelTest {
    private static final int EXITING_PASS = 30;

    static final class Slow extends Kernel {
        final int[] counts = new int[256];
        final int[] noise = new int[counts.length];

        @Override
        public void run() {
            int i = getGlobalId();
            counts[i]++;
            for (int step = 0; step < 100_000; step++) {
                noise[i] = noise[i] * noise[i] + step;
            }
            if (i == 7 && getPassId() == EXITING_PASS) {
                Jvm.visit(i);
            }
        }
    }

    @Test
    void passesThatWereSeenToStartAllFinish() {
        Jvm.takeVisitors();
        Slow kernel = new Slow();
        CompletableFuture<?> call = CompletableFuture.runAsync(() -> kernel.execute(256, 1000));
        int latest = -1;
        for (boolean isDue = false; !isDue && !call.isDone(); Thread.yield()) {
            int pass = kernel.getCurrentPass();
            isDue = pass >= EXITING_PASS || latest > 0 && pass < latest;
            latest = Math.max(latest, pass);
        }
        kernel.cancelMultiPass();
        call.join();
        assertTrue(kernel.counts[0] > EXITING_PASS, kernel.counts[0] + " passes");
        assertArrayEquals(new int[] {kernel.counts[0]},
                Arrays.stream(kernel.counts).distinct().toArray());
        assertEquals(List.of(7), Jvm.takeVisitors());
        assertTrue(kernel.isRunningCL());
    }
}
