package bc2cl.internal.calls;

import bc2cl.internal.loops.Caller;
import bc2cl.internal.loops.Code2;
import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/**
 * What this package offers the public API, which documents each call. A call checks its arguments,
 * deals with having no values, and runs its steps in a workspace of its own.
 */
public final class Calls {
    private final Caller caller;

    public Calls(Caller caller) {
        this.caller = caller;
    }

    public long reduce(Values values, Operator operator) {
        return values.count == 0 ? operator.identity
                : compute(values, operator, work -> Reduction.run(work, values, operator));
    }

    public <T> T reduce(int count, IntFunction<? extends T> values, T identity,
            BinaryOperator<T> operator) {
        return count == 0 ? identity
                : Workspace.compute(caller, values, operator, count, null,
                    work -> ObjectReduction.run(work, count, values, values, operator));
    }

    public long sum(Values values) {
        return reduce(values, values.type.sum);
    }

    public long min(Values values) {
        return reduce(requireAny(values), values.type.min);
    }

    public long max(Values values) {
        return reduce(requireAny(values), values.type.max);
    }

    public int argMin(Values values) {
        return argMax(values.mirrored());
    }

    public int argMax(Values values) {
        requireAny(values);
        return compute(values, work -> ArgMax.of(work, values.ranks()));
    }

    public void scan(Values values, Operator operator, Object array) {
        Column results = output(array, values.count);
        if (values.count > 0) {
            compute(values, operator, work -> {
                work.keepOutput(results, values.count);
                return Scan.run(work, values, operator, results);
            });
        }
    }

    public int filter(int count, IntPredicate test, Code2 body, Object bodyOrigin) {
        IntToLongFunction bits = i -> test.test(i) ? 1 : 0;
        return count == 0 ? 0 : Workspace.compute(caller, test, null, count, bits, work -> {
            Selection passed = new Selection(work, count, test, test);
            passed.forEach(body, bodyOrigin);
            return passed.size;
        });
    }

    public void sort(Object array) {
        Column keys = output(array, 0);
        if (keys.length() > 1) {
            Workspace.compute(caller, keys, null, keys.length(), null, work -> {
                RadixSort.inPlace(work, keys);
                return null;
            });
        }
    }

    public void argSort(Values values, int[] indices) {
        argSmallest(values.ranks(), values.count, indices);
    }

    public void argTop(Values values, int wanted, int[] indices) {
        if (wanted < 0 || wanted > values.count) {
            throw new IllegalArgumentException(
                    "Cannot take the top " + wanted + " of " + values.count + " values");
        }
        argSmallest(values.ranks().mirrored(), wanted, indices);
    }

    public void sumByKey(Values values, Values key, Object array) {
        Column sums = output(array, 0);
        Values keys = key.asIndicesOf(sums);
        if (values.type == values.type.integers()) {
            run(values, keys,
                work -> new Tally(work, values, sums.length(), sums.type, sums.type.sum)
                        .add(values, keys).drain(sums::set));
        } else {
            run(values, keys, work -> sumReals(work, values, keys, sums));
        }
    }

    private static void sumReals(Workspace work, Values values, Values keys, Column sums) {
        FixedPointSums inOnePass = new FixedPointSums(values.type, sums.length());
        if (inOnePass.suits(work, values)) {
            inOnePass.run(work, values, keys, sums);
        } else {
            SlicedSums.run(work, values, keys, sums);
        }
    }

    public void minByKey(Values values, Values key, Object array) {
        Column minima = output(array, 0);
        maxByKey(values.mirrored(), key, minima,
            (k, max) -> minima.set(k, minima.type.mirror(max)));
    }

    public void maxByKey(Values values, Values key, Object array) {
        Column maxima = output(array, 0);
        maxByKey(values, key, maxima, maxima::set);
    }

    /** The least rank, which a key without values is left with, is that of the least value. */
    private void maxByKey(Values values, Values key, Column results, Sink sink) {
        Values keys = key.asIndicesOf(results);
        Values ranks = values.ranks();
        run(ranks, keys,
            work -> new Tally(work, ranks, results.length(), ranks.type, ranks.type.max)
                .add(ranks, keys).drain((k, rank) -> sink.accept(k, results.type.ofKey(rank))));
    }

    private void argSmallest(Values ranks, int wanted, int[] indices) {
        output(indices, wanted);
        if (wanted > 0) {
            compute(ranks, work -> {
                Rows sorted = Smallest.of(work, ranks, wanted);
                work.forEach(sorted, wanted, place -> indices[place] = sorted.indices[place]);
                return null;
            });
        }
    }

    private static Values requireAny(Values values) {
        if (values.count == 0) {
            throw new NoSuchElementException("There are no values, so none is least or greatest");
        }
        return values;
    }

    private static Column output(Object array, int count) {
        Column output = Column.of(Objects.requireNonNull(array, "The array is null"));
        if (output.length() < count) {
            throw new IllegalArgumentException("An array of " + output.length()
                    + " elements cannot take " + count + " results");
        }
        return output;
    }

    private <T> T compute(Values values, Function<Workspace, T> steps) {
        return Workspace.compute(caller, values.origin, null, values.count, values.bits, steps);
    }

    /** Only an operator that does not commute can be the program's. */
    private <T> T compute(Values values, Operator operator, Function<Workspace, T> steps) {
        return operator.commutes() ? compute(values, steps)
                : Workspace.compute(caller, values.origin, operator.origin, values.count,
                    i -> operator.function.applyAsLong(values.bits.applyAsLong(i), i), steps);
    }

    private void run(Values values, Values keys, Consumer<Workspace> steps) {
        Workspace.compute(caller, values.origin, keys.origin, values.count,
            i -> values.bits.applyAsLong(i) ^ keys.bits.applyAsLong(i), work -> {
                steps.accept(work);
                return null;
            });
    }
}
