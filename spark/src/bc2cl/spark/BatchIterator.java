package bc2cl.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.api.java.function.FlatMapFunction;

/** The results of a function of batches, for rows of which it holds one batch at a time. */
final class BatchIterator<T, R> implements Iterator<R> {
    private final Iterator<T> rows;
    private final int size;
    private final FlatMapFunction<List<T>, R> function;
    private Iterator<R> results = Collections.emptyIterator();

    BatchIterator(Iterator<T> rows, int size, FlatMapFunction<List<T>, R> function) {
        this.rows = rows;
        this.size = size;
        this.function = function;
    }

    @Override
    public boolean hasNext() {
        while (!results.hasNext() && rows.hasNext()) {
            results = resultsOf(nextBatch());
        }
        return results.hasNext();
    }

    @Override
    public R next() {
        if (!hasNext()) {
            throw new NoSuchElementException("The partition has no more results");
        }
        return results.next();
    }

    private List<T> nextBatch() {
        List<T> batch = new ArrayList<>();
        while (batch.size() < size && rows.hasNext()) {
            batch.add(rows.next());
        }
        return batch;
    }

    private Iterator<R> resultsOf(List<T> batch) {
        try {
            return function.call(batch);
        } catch (RuntimeException unchecked) {
            throw unchecked;
        } catch (Exception checked) {
            throw new RuntimeException("A batch failed: " + checked, checked);
        }
    }
}
