package jobs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.spark.Batches;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.junit.jupiter.api.Test;

/** How rows are cut up and results joined, with neither a cluster nor a kernel. */
class BatchesTest {
    @Test
    void onlyTheLastBatchIsShortAndNoneIsEmpty() {
        FlatMapFunction<List<Integer>, Integer> size = batch -> List.of(batch.size()).iterator();
        assertEquals(List.of(3, 3, 1), results(7, 3, size));
        assertEquals(List.of(3, 3), results(6, 3, size));
        assertEquals(List.of(), results(0, 3, size));
        assertEquals(List.of(7), results(7, Integer.MAX_VALUE, size));
    }

    @Test
    void aBatchMayHaveNoResults() {
        assertEquals(List.of(0, 7, 14),
                results(20, 2, batch -> batch.stream().filter(row -> row % 7 == 0).iterator()));
    }

    @Test
    void rowsAreReadOneBatchAtATime() {
        Iterator<Integer> rows = IntStream.range(0, 100).iterator();
        Iterator<Integer> results = Batches.<Integer, Integer>of(10, List::iterator).call(rows);
        assertEquals(0, results.next());
        assertEquals(10, rows.next());
    }

    @Test
    void theResultsEnd() {
        Iterator<Object> none = Batches.of(1, List::iterator).call(List.of().iterator());
        assertFalse(none.hasNext());
        assertThrows(NoSuchElementException.class, none::next);
    }

    @Test
    void callsAfterTheFirstRunTogether() throws Exception {
        CyclicBarrier both = new CyclicBarrier(2);
        FlatMapFunction<List<Integer>, Integer> meet = batch -> {
            if (batch.get(0) == 1) {
                both.await(2, TimeUnit.MINUTES);
            }
            return batch.iterator();
        };
        FutureTask<List<Integer>> other = new FutureTask<>(() -> results(3, 1, meet));
        new Thread(other).start();
        assertEquals(List.of(0, 1, 2), results(3, 1, meet));
        assertEquals(List.of(0, 1, 2), other.get());
    }

    @Test
    void aCheckedExceptionIsTheCause() {
        IOException failure = new IOException();
        assertSame(failure, assertThrows(RuntimeException.class, () -> results(1, 1, batch -> {
            throw failure;
        })).getCause());
    }

    @Test
    void misuseIsNamed() {
        assertSays("at least 1 row, not 0", () -> Batches.of(0, List::iterator));
        assertSays("The function is null", () -> Batches.of(1, null));
        assertSays("gave null for a batch", () -> results(1, 1, batch -> null));
    }

    private static void assertSays(String text, Runnable misuse) {
        String message = assertThrows(RuntimeException.class, misuse::run).getMessage();
        assertTrue(message.contains(text), message);
    }

    private static List<Integer> results(int rows, int size,
            FlatMapFunction<List<Integer>, Integer> function) {
        List<Integer> results = new ArrayList<>();
        Batches.of(size, function).call(IntStream.range(0, rows).iterator())
                .forEachRemaining(results::add);
        return results;
    }
}
