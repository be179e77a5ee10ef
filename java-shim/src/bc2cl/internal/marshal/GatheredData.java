package bc2cl.internal.marshal;

import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.jni.Shared.Update;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.support.Primitive;
import bc2cl.internal.translation.Parameter;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * Gathers the primitive data of one node's objects into an array, and scatters the kernel's stores.
 *
 * <p>Only what differs from a snapshot is scattered, since other threads or kernels may be working
 * on the rest. Disjoint ranges of objects may be handled at the same time.
 */
abstract class GatheredData {
    final Parameter parameter;
    final Primitive type;
    final Object[] objects;
    final Object buffer;
    /** Null unless the kernel writes. */
    final Object snapshot;

    GatheredData(Parameter parameter, ObjectTable table, GatherArrays reusable, int count) {
        this.parameter = parameter;
        type = parameter.stored;
        objects = table.objects(parameter.node);
        buffer = reusable.buffer(parameter, count);
        snapshot = parameter.written ? reusable.snapshot(parameter, count) : null;
    }

    static GatheredData of(Parameter parameter, ObjectTable table, GatherArrays reusable) {
        if (parameter.kind == ParameterKind.ELEMENTS) {
            return parameter.node.hasAtomicElements ? new AtomicRows(parameter, table, reusable)
                    : new Rows(parameter, table, reusable);
        }
        if (parameter.update == Update.NONE) {
            return new Column(parameter, table, reusable);
        }
        return parameter.update == Update.ANY ? new Exchanges(parameter, table, reusable)
                : new Accumulators(parameter, table, reusable);
    }

    abstract void gather(int from, int to);

    /** Call only if there is a snapshot. */
    abstract void scatter(int from, int to);

    /** Whether {@link #scatter} has met another thread's update that it could not merge. */
    boolean hasConflict() {
        return false;
    }

    /** Uses only final methods, since a subclass of an atomic may override the others. */
    private static long valueOf(Object atomic) {
        if (atomic instanceof LongAdder) {
            return ((LongAdder) atomic).sum();
        }
        return atomic instanceof AtomicLong ? ((AtomicLong) atomic).get()
                : ((AtomicInteger) atomic).get();
    }

    /** Nobody can rely on the old value of a sum, so a change to one is simply added. */
    private static boolean compareAndSet(Object atomic, long expected, long next) {
        if (atomic instanceof LongAdder) {
            ((LongAdder) atomic).add(next - expected);
            return true;
        }
        return atomic instanceof AtomicLong ? ((AtomicLong) atomic).compareAndSet(expected, next)
                : ((AtomicInteger) atomic).compareAndSet((int) expected, (int) next);
    }

    final void takeSnapshot(int start, int end) {
        if (snapshot != null) {
            System.arraycopy(buffer, start, snapshot, start, end - start);
        }
    }

    /** Skips unchanged elements, or changed ones. The JIT does better with this loop on its own. */
    final int skip(int from, int to, boolean unchanged) {
        for (int i = from; i < to; i++) {
            if (type.sameAt(buffer, snapshot, i) != unchanged) {
                return i;
            }
        }
        return to;
    }

    /** One field of each object. */
    private static final class Column extends GatheredData {
        Column(Parameter parameter, ObjectTable table, GatherArrays reusable) {
            super(parameter, table, reusable, table.count(parameter.node));
        }

        @Override
        void gather(int from, int to) {
            parameter.field.gather(buffer, objects, from, to);
            takeSnapshot(from, to);
        }

        @Override
        void scatter(int from, int to) {
            for (int start = skip(from, to, true); start < to;) {
                int end = skip(start, to, false);
                parameter.field.scatter(buffer, start, objects, start, end);
                start = skip(end, to, true);
            }
        }
    }

    /** Atomic objects that the kernel only accumulates into, as other threads may meanwhile. */
    private static final class Accumulators extends GatheredData {
        Accumulators(Parameter parameter, ObjectTable table, GatherArrays reusable) {
            super(parameter, table, reusable, table.count(parameter.node));
        }

        @Override
        void gather(int from, int to) {
            for (int i = from; i < to; i++) {
                type.store(buffer, i, Accumulation.identity(parameter.update, type));
            }
            takeSnapshot(from, to);
        }

        @Override
        void scatter(int from, int to) {
            for (int i = skip(from, to, true); i < to; i = skip(i + 1, to, true)) {
                long total = type.load(buffer, i);
                long old;
                do {
                    old = valueOf(objects[i]);
                } while (!compareAndSet(objects[i], old,
                        Accumulation.combine(parameter.update, old, total)));
            }
        }
    }

    /**
     * Atomic objects whose values the kernel has relied on. If another thread has changed one too,
     * both have acted on the old value, and no order of their updates gives the outcome.
     */
    private static final class Exchanges extends GatheredData {
        private volatile boolean hasConflict;

        Exchanges(Parameter parameter, ObjectTable table, GatherArrays reusable) {
            super(parameter, table, reusable, table.count(parameter.node));
        }

        @Override
        void gather(int from, int to) {
            for (int i = from; i < to; i++) {
                type.store(buffer, i, valueOf(objects[i]));
            }
            takeSnapshot(from, to);
        }

        @Override
        void scatter(int from, int to) {
            for (int i = skip(from, to, true); i < to; i = skip(i + 1, to, true)) {
                if (!compareAndSet(objects[i], type.load(snapshot, i), type.load(buffer, i))) {
                    hasConflict = true;
                }
            }
        }

        @Override
        boolean hasConflict() {
            return hasConflict;
        }
    }

    /** The elements of each array. */
    private static final class Rows extends GatheredData {
        private final int[] offsets;

        Rows(Parameter parameter, ObjectTable table, GatherArrays reusable) {
            super(parameter, table, reusable, table.elementCount(parameter.node));
            offsets = table.offsets(parameter.node);
        }

        @Override
        void gather(int from, int to) {
            for (int row = from; row < to; row++) {
                System.arraycopy(objects[row], 0, buffer, offsets[row],
                        offsets[row + 1] - offsets[row]);
            }
            takeSnapshot(offsets[from], offsets[to]);
        }

        @Override
        void scatter(int from, int to) {
            for (int row = from; row < to; row++) {
                int first = offsets[row];
                int limit = offsets[row + 1];
                for (int start = skip(first, limit, true); start < limit;) {
                    int end = skip(start, limit, false);
                    System.arraycopy(buffer, start, objects[row], start - first, end - start);
                    start = skip(end, limit, true);
                }
            }
        }
    }
}
