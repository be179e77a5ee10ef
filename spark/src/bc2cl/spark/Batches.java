package bc2cl.spark;

import bc2cl.Scope;
import com.aparapi.device.Device;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.MapPartitionsFunction;

/**
 * What {@code mapPartitions} takes, of a Dataset or a JavaRDD, to pass the rows in batches to a
 * function that runs kernels.
 *
 * <pre>{@code
 * Dataset<Double> rates = loans.mapPartitions(Batches.of(16_384, batch -> {
 *     double[] amounts = batch.stream().mapToDouble(loan -> loan.getDouble(0)).toArray();
 *     double[] found = new double[amounts.length];
 *     Parallel.forEach(found.length, i -> found[i] = rate(amounts[i]));
 *     return Arrays.stream(found).iterator();
 * }), Encoders.DOUBLE());
 * }</pre>
 *
 * <p>The kernels run on the GPUs that Spark has assigned to the task, or where they would outside
 * Spark if it has assigned none. No rows or results pass from one task to another, so Spark may
 * repeat any.
 *
 * @param <T> a row
 * @param <R> a result
 */
public final class Batches<T, R>
        implements FlatMapFunction<Iterator<T>, R>, MapPartitionsFunction<T, R> {
    private static final long serialVersionUID = 1;

    private final int size;
    private final FlatMapFunction<List<T>, R> function;

    private Batches(int size, FlatMapFunction<List<T>, R> function) {
        this.size = size;
        this.function = function;
    }

    /**
     * The function gets a new list of {@code size} rows each time, or at the end of a partition of
     * fewer, but never of none. It may give any number of results. In each executor its first
     * call runs alone, so it must not wait for another task.
     *
     * @throws IllegalArgumentException if the size is below 1
     */
    public static <T, R> Batches<T, R> of(int size, FlatMapFunction<List<T>, R> function) {
        if (size < 1) {
            throw new IllegalArgumentException("A batch needs at least 1 row, not " + size);
        }
        return new Batches<>(size, Objects.requireNonNull(function, "The function is null"));
    }

    /**
     * The results for one partition. Each batch is read and computed when its results are wanted.
     *
     * @throws IllegalStateException if the address of a GPU of the task does not name one device
     */
    @Override
    public Iterator<R> call(Iterator<T> rows) {
        Device[] gpus = TaskGpus.find();
        FirstCalls first = FirstCalls.of(function.getClass());
        return new BatchIterator<>(rows, size, batch -> first.call(() -> resultsOf(batch, gpus)));
    }

    /**
     * The scope spans one batch, since between batches the thread belongs to the rest of the stage.
     * Results are collected inside it, since a lazy iterator may run kernels too.
     */
    @SuppressWarnings("try")
    private Iterator<R> resultsOf(List<T> batch, Device[] gpus) throws Exception {
        List<R> results = new ArrayList<>(batch.size());
        try (Scope scope = gpus.length == 0 ? null
                : Scope.on(gpus[0], Arrays.copyOfRange(gpus, 1, gpus.length))) {
            Objects.requireNonNull(function.call(batch), "The function gave null for a batch")
                    .forEachRemaining(results::add);
        }
        return results.iterator();
    }
}
