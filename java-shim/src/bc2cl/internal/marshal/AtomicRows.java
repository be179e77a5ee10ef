package bc2cl.internal.marshal;

import bc2cl.internal.jni.Shared.Update;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.translation.Parameter;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The elements of atomic arrays, which other threads may update during the call. As with a single
 * atomic, the kernel's accumulations are merged, and any other update must find the old value.
 */
final class AtomicRows extends GatheredData {
    private final int[] offsets;
    /** The atomic array around each row. */
    private final Object[] owners;
    private final boolean accumulates;
    private volatile boolean hasConflict;

    AtomicRows(Parameter parameter, ObjectTable table, GatherArrays reusable) {
        super(parameter, table, reusable, table.elementCount(parameter.node));
        offsets = table.offsets(parameter.node);
        accumulates = parameter.update != Update.NONE && parameter.update != Update.ANY;
        owners = new Object[table.count(parameter.node)];
        for (Shape.Edge edge : table.shape.edges) {
            boolean leadsHere = edge.targets.contains(parameter.node);
            for (int i = 0; leadsHere && i < table.count(edge.source); i++) {
                owners[table.index(table.handles(edge).items[i])] = table.objects(edge.source)[i];
            }
        }
    }

    @Override
    void gather(int from, int to) {
        for (int row = from; row < to; row++) {
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                type.store(buffer, at, accumulates ? Accumulation.identity(parameter.update, type)
                        : get(owners[row], at - offsets[row]));
            }
        }
        takeSnapshot(offsets[from], offsets[to]);
    }

    @Override
    void scatter(int from, int to) {
        for (int row = from; row < to; row++) {
            int limit = offsets[row + 1];
            for (int at = skip(offsets[row], limit, true); at < limit;
                    at = skip(at + 1, limit, true)) {
                merge(owners[row], at - offsets[row], at);
            }
        }
    }

    @Override
    boolean hasConflict() {
        return hasConflict;
    }

    private void merge(Object owner, int index, int at) {
        long stored = type.load(buffer, at);
        if (accumulates) {
            long old;
            do {
                old = get(owner, index);
            } while (!compareAndSet(owner, index, old,
                    Accumulation.combine(parameter.update, old, stored)));
        } else if (!compareAndSet(owner, index, type.load(snapshot, at), stored)) {
            hasConflict = true;
        }
    }

    private static long get(Object owner, int index) {
        return owner instanceof AtomicLongArray ? ((AtomicLongArray) owner).get(index)
                : ((AtomicIntegerArray) owner).get(index);
    }

    private static boolean compareAndSet(Object owner, int index, long expected, long next) {
        return owner instanceof AtomicLongArray
                ? ((AtomicLongArray) owner).compareAndSet(index, expected, next)
                : ((AtomicIntegerArray) owner).compareAndSet(index, (int) expected, (int) next);
    }
}
