package jobs;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.spark.Batches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jobs.Tasks.Result;
import jobs.Tasks.Use;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.resource.ResourceProfileBuilder;
import org.apache.spark.resource.TaskResourceRequests;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One application on the cluster of tests/spark/cluster. A fallback fails its job. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
    /** Of no whole number of vectors, so that one variant serves short batches too. */
    private static final int BATCH = 250;
    private static final int PARTITIONS = 12;
    private static final int PARTITION = 4 * BATCH - 7;
    private static final List<Long> STARTS =
            LongStream.rangeClosed(1, PARTITIONS * PARTITION).boxed().toList();
    private static final List<Integer> STEPS = STARTS.stream().map(Tasks::collatz).toList();
    private static final List<String> WORKERS = List.of("lasting", "doomed");

    private static SparkSession spark;

    @BeforeAll
    static void connect() {
        spark = SparkSession.builder().master(System.getenv("MASTER"))
                .config("spark.bc2cl.platform", "Portable")
                .config("spark.executor.extraJavaOptions",
                        "-Dbc2cl.trace=trace.json -Dbc2cl.explain=true")
                .config("spark.executor.resource.gpu.amount", 3)
                .config("spark.task.resource.gpu.amount", 0.5)
                .config("spark.cores.max", 4)
                .config("spark.scheduler.minRegisteredResourcesRatio", 1)
                .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "5min")
                .getOrCreate();
    }

    @AfterAll
    static void disconnect() {
        spark.stop();
    }

    /**
     * The executors are new, and each starts two tasks at once on one device. Each translation
     * shows as a build, even if it finds its program in memory.
     */
    @Test
    @Order(0)
    void eachExecutorBuildsOnceForAllTasksOfRddsAndDatasets() throws IOException {
        assertRight(starts().mapPartitions(Batches.of(BATCH, Tasks::results)).collect());
        assertEquals(STEPS, spark.range(1, STARTS.size() + 1, 1, PARTITIONS)
                .mapPartitions(Batches.of(BATCH, Tasks::steps), Encoders.INT()).collectAsList());

        for (String worker : WORKERS) {
            assertEquals(1, traced(worker, "build\""), worker);
        }
        try (Stream<Path> cache = Files.walk(Path.of(System.getenv("XDG_CACHE_HOME"), "pocl"))) {
            assertEquals(1, cache.filter(file -> file.endsWith("program.bc")).count(), "programs");
        }
        long launches = traced("lasting", "execute") + traced("doomed", "execute");
        assertEquals(2 * PARTITIONS * 4, launches);
    }

    @Test
    void thePoolGivesTheSameResults() throws IOException {
        long onDevice = traced("lasting", "execute");
        assertEquals(STEPS,
                starts().mapPartitions(Batches.of(BATCH, Tasks::stepsOnThePool)).collect());
        assertEquals(onDevice, traced("lasting", "execute"));
    }

    @Test
    void eachTaskRunsOnItsOwnGpu() {
        List<Use> uses = usesWithGpus(1);
        uses.forEach(use -> assertEquals(List.of(use.used()), use.assigned()));
        assertEquals(Set.of("lasting 0", "lasting 1", "doomed 0", "doomed 1"),
                uses.stream().map(use -> use.worker() + " " + use.used()).collect(toSet()));
    }

    @Test
    void theGpusOfOneTaskShareItsKernels() throws IOException {
        JavaRDD<Integer> steps =
                starts().coalesce(1).mapPartitions(Batches.of(STEPS.size(), Tasks::steps));
        assertEquals(STEPS, withGpus(2, steps).collect());
        String logs = Files.readString(executorFolder("lasting").resolve("stderr"))
                + Files.readString(executorFolder("doomed").resolve("stderr"));
        for (String device : List.of("pthread", "basic")) {
            Pattern part = Pattern.compile(" on " + device + ".*\n(    at .*\n)?.*\n  Part: ");
            assertTrue(part.matcher(logs).find(), device + " ran no part");
        }
    }

    @Test
    void anAddressWithoutADeviceFailsTheJob() {
        String message = assertThrows(SparkException.class, () -> usesWithGpus(3)).getMessage();
        assertTrue(message.contains("the GPU \"7\", but the platform's last index is 1"), message);
    }

    @Test
    void aTaskWhoseKernelThrowsOnceIsRetried() {
        long victim = 5 * PARTITION + 2 * BATCH + 10;
        List<Result> results = starts().map(start -> Tasks.spoilOnce(start, victim))
                .mapPartitions(Batches.of(BATCH, Tasks::results)).collect();
        assertRight(results);
        assertEquals(STARTS.subList(5 * PARTITION, 6 * PARTITION), results.stream()
                .filter(result -> result.attempt() > 0).map(Result::start).toList());
    }

    @Test
    void whatAKernelAlwaysThrowsReachesTheDriver() {
        JavaRDD<Integer> steps =
                starts().map(start -> start - 1).mapPartitions(Batches.of(BATCH, Tasks::steps));
        Throwable thrown = assertThrows(SparkException.class, steps::collect).getCause().getCause();
        assertEquals("java.lang.IllegalArgumentException: no start for Collatz", thrown.toString());
        assertEquals("collatz", thrown.getStackTrace()[0].getMethodName());
    }

    /** Both the output of its finished tasks and a half-done task go down with the worker. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aKilledWorkerLosesNothing() throws Exception {
        Future<List<Result>> job = starts().mapPartitions(Batches.of(BATCH, Tasks::results))
                .mapPartitions(Tasks::stall).mapToPair(Tasks::byStart)
                .partitionBy(new HashPartitioner(2)).values().collectAsync();
        Path stalled = executorFolder("doomed").resolve(Tasks.STALLED);
        Await.until(() -> Files.exists(stalled) || job.isDone());
        assertFalse(job.isDone());

        ProcessHandle worker =
                ProcessHandle.of(Long.parseLong(System.getenv("DOOMED_WORKER"))).orElseThrow();
        ProcessHandle executor = worker.children().findFirst().orElseThrow();
        assertTrue(worker.destroyForcibly() & executor.destroyForcibly());
        Files.createFile(executorFolder("lasting").resolve(Tasks.RESUME));

        List<Result> results =
                job.get().stream().sorted(Comparator.comparing(Result::start)).toList();
        assertRight(results);
        assertEquals(Set.of("lasting"), results.stream().map(Result::worker).collect(toSet()));
        assertTrue(results.stream().anyMatch(result -> result.attempt() > 0));
    }

    private static JavaRDD<Long> starts() {
        return new JavaSparkContext(spark.sparkContext()).parallelize(STARTS, PARTITIONS);
    }

    private static <T> JavaRDD<T> withGpus(int count, JavaRDD<T> stage) {
        TaskResourceRequests requests = new TaskResourceRequests().cpus(1).resource("gpu", count);
        return stage.withResources(new ResourceProfileBuilder().require(requests).build());
    }

    /** Waits for what a failed job has left running, so that the first tasks fill every slot. */
    private static List<Use> usesWithGpus(int count) {
        Await.until(() -> Stream.of(spark.sparkContext().statusTracker().getExecutorInfos())
                .allMatch(executor -> executor.numRunningTasks() == 0));
        return withGpus(count, starts().mapPartitions(Batches.of(BATCH, Tasks::use))).collect();
    }

    private static void assertRight(List<Result> results) {
        assertEquals(STARTS, results.stream().map(Result::start).toList());
        assertEquals(STEPS, results.stream().map(Result::steps).toList());
    }

    /** How many spans in the trace of a worker's executor have a name that starts so. */
    private static long traced(String worker, String name) throws IOException {
        return Files.readAllLines(executorFolder(worker).resolve("trace.json")).stream()
                .filter(line -> line.contains("\"X\",\"name\":\"" + name)).count();
    }

    private static Path executorFolder(String worker) throws IOException {
        Path application = Path.of(worker, spark.sparkContext().applicationId());
        try (Stream<Path> folders = Files.list(application)) {
            List<Path> executors = folders.toList();
            assertEquals(1, executors.size(), "An executor was replaced");
            return executors.get(0);
        }
    }
}
