package jobs;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import scala.Tuple2;

/** What {@link ClusterTest} has the executors do. */
final class Tasks {
    /** In an executor's folder, which is in its worker's. */
    static final String STALLED = "stalled";
    static final String RESUME = "resume";

    private static final AtomicInteger STALLING = new AtomicInteger();

    /** The steps from a start, and the task that counted them. */
    record Result(long start, int steps, String worker, int attempt) implements Serializable {
    }

    /** The indices of the devices that a task was given, and of the one that its kernel ran on. */
    record Use(String worker, List<String> assigned, String used) implements Serializable {
    }

    private Tasks() {
    }

    static int collatz(long start) {
        if (start < 1) {
            throw new IllegalArgumentException("no start for Collatz");
        }
        int steps = 0;
        for (long value = start; value != 1; steps++) {
            value = value % 2 == 0 ? value / 2 : 3 * value + 1;
        }
        return steps;
    }

    static Iterator<Integer> steps(List<Long> batch) {
        long[] starts = batch.stream().mapToLong(Long::longValue).toArray();
        int[] steps = new int[starts.length];
        Parallel.forEach(steps.length, i -> steps[i] = collatz(starts[i]));
        return Arrays.stream(steps).iterator();
    }

    static Iterator<Result> results(List<Long> batch) {
        Iterator<Integer> steps = steps(batch);
        int attempt = TaskContext.get().attemptNumber();
        return batch.stream().map(start -> new Result(start, steps.next(), worker(), attempt))
                .iterator();
    }

    @SuppressWarnings("try")
    static Iterator<Integer> stepsOnThePool(List<Long> batch) {
        try (Scope scope = Scope.on(JavaDevice.THREAD_POOL)) {
            return steps(batch);
        }
    }

    /** Spoils one row, in the first attempt of its task only. */
    static long spoilOnce(long start, long victim) {
        return start == victim && TaskContext.get().attemptNumber() == 0 ? 0 : start;
    }

    /** The kernel runs only when the result is asked for. */
    static Iterator<Use> use(List<Long> batch) {
        return Stream.generate(Tasks::runKernel).limit(1).iterator();
    }

    private static Use runKernel() {
        int[] ids = new int[2];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                ids[getGlobalId()] = getGlobalId();
            }
        };
        kernel.execute(ids.length);
        int used = OpenCLDevice.listDevices(null).indexOf(kernel.getTargetDevice());
        String[] assigned = TaskContext.get().resourcesJMap().get("gpu").addresses();
        return new Use(worker(), List.of(assigned), String.valueOf(used));
    }

    /**
     * Holds tasks after their first batch. The doomed executor finishes two, and says when it is in
     * the middle of a third. The other finishes none before it is told to, so there is a third.
     */
    static Iterator<Result> stall(Iterator<Result> results) throws IOException {
        results.hasNext();
        boolean isDoomed = worker().equals("doomed");
        if (!isDoomed || STALLING.incrementAndGet() > 2) {
            Files.writeString(Path.of(STALLED), "");
            Await.until(() -> Files.exists(Path.of(RESUME)));
        }
        return results;
    }

    static Tuple2<Long, Result> byStart(Result result) {
        return new Tuple2<>(result.start(), result);
    }

    private static String worker() {
        return System.getenv("WORKER");
    }
}
