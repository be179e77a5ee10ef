package bc2cl.internal.bridge;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Moves the primitive data of one node's objects into a buffer, and the kernel's writes back.
 *
 * <p>Only what differs from a snapshot goes back, since other threads, or other kernels, may be
 * working on the rest. Disjoint ranges of objects may be handled at the same time.
 */
abstract class Transfer {
    final Parameter parameter;
    final Primitive type;
    final Object[] objects;
    final Object buffer;
    /** Null unless the kernel writes. */
    final Object snapshot;

    private Transfer(Parameter parameter, Placement placement, Staging staging, int count) {
        this.parameter = parameter;
        type = parameter.stored;
        objects = placement.objects(parameter.node);
        buffer = staging.buffer(parameter, count);
        snapshot = parameter.written ? staging.snapshot(parameter, count) : null;
    }

    static Transfer of(Parameter parameter, Placement placement, Staging staging) {
        if (parameter.kind == Parameter.Kind.ELEMENTS) {
            return new Rows(parameter, placement, staging);
        }
        if (parameter.update == Update.NONE) {
            return new Column(parameter, placement, staging);
        }
        return parameter.update == Update.ANY ? new Exchanges(parameter, placement, staging)
                : new Accumulators(parameter, placement, staging);
    }

    abstract void gather(int from, int to);

    /** Only if there is a snapshot. */
    abstract void scatter(int from, int to);

    /** Whether {@link #scatter} has met another thread's update that it could not merge. */
    boolean hasConflict() {
        return false;
    }

    /** By final methods, since a subclass may override others. */
    private static long valueOf(Object atomic) {
        return atomic instanceof AtomicLong ? ((AtomicLong) atomic).get()
                : ((AtomicInteger) atomic).get();
    }

    private static boolean compareAndSet(Object atomic, long expected, long next) {
        return atomic instanceof AtomicLong ? ((AtomicLong) atomic).compareAndSet(expected, next)
                : ((AtomicInteger) atomic).compareAndSet((int) expected, (int) next);
    }

    final void takeSnapshot(int start, int end) {
        if (snapshot != null) {
            System.arraycopy(buffer, start, snapshot, start, end - start);
        }
    }

    /** Passes over the unchanged elements, or the changed ones. Alone, this loop compiles well. */
    final int skip(int from, int to, boolean unchanged) {
        for (int i = from; i < to; i++) {
            if (type.sameAt(buffer, snapshot, i) != unchanged) {
                return i;
            }
        }
        return to;
    }

    /** One field of each object. */
    private static final class Column extends Transfer {
        private final ColumnLoop gatherLoop;
        private final ColumnLoop scatterLoop;

        Column(Parameter parameter, Placement placement, Staging staging) {
            super(parameter, placement, staging, placement.count(parameter.node));
            int count = placement.count(parameter.node);
            gatherLoop = parameter.field.gatherLoop(count);
            scatterLoop = parameter.written ? parameter.field.scatterLoop(count) : null;
        }

        @Override
        void gather(int from, int to) {
            gatherLoop.copy(buffer, objects, from, to);
            takeSnapshot(from, to);
        }

        @Override
        void scatter(int from, int to) {
            for (int start = skip(from, to, true); start < to;) {
                int end = skip(start, to, false);
                scatterLoop.copy(buffer, objects, start, end);
                start = skip(end, to, true);
            }
        }
    }

    /** Atomic objects that the kernel only accumulates into, as other threads may meanwhile. */
    private static final class Accumulators extends Transfer {
        Accumulators(Parameter parameter, Placement placement, Staging staging) {
            super(parameter, placement, staging, placement.count(parameter.node));
        }

        @Override
        void gather(int from, int to) {
            for (int i = from; i < to; i++) {
                type.store(buffer, i, parameter.update.identity(type));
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
                        parameter.update.operator.applyAsLong(old, total)));
            }
        }
    }

    /**
     * Atomic objects whose values the kernel has relied on. If another thread has changed one too,
     * both have acted on the old value, and no order of their updates gives the outcome.
     */
    private static final class Exchanges extends Transfer {
        private volatile boolean hasConflict;

        Exchanges(Parameter parameter, Placement placement, Staging staging) {
            super(parameter, placement, staging, placement.count(parameter.node));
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
    private static final class Rows extends Transfer {
        private final int[] offsets;

        Rows(Parameter parameter, Placement placement, Staging staging) {
            super(parameter, placement, staging, placement.elementCount(parameter.node));
            offsets = placement.offsets(parameter.node);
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
