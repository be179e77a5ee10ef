package bc2cl.internal.residency;

import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.jni.DeviceException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The policy of scopes: the arrays that a thread's open scopes, and its tasks', have named. */
public final class ScopedResidency extends Residency {
    /** By row: how many times open scopes have named it. */
    private final Map<Object, Integer> named = new IdentityHashMap<>();
    /** How many of those times were only through an array of objects that leads to it. */
    private final Map<Object, Integer> implied = new IdentityHashMap<>();

    /** The second list has those of the rows that are only implied. */
    public synchronized void add(List<Object> rows, List<Object> impliedRows) {
        rows.forEach(row -> named.merge(row, 1, Integer::sum));
        impliedRows.forEach(row -> implied.merge(row, 1, Integer::sum));
    }

    /** These rows, and the implied ones that they lead to. One that is named itself is not. */
    public synchronized List<Object> withImplied(List<Object> rows) {
        List<Object> all = new ArrayList<>(rows);
        for (Object row : rows) {
            if (row instanceof Object[] && !implied.isEmpty()) {
                HeldArrays.in(row).stream().filter(this::isOnlyImplied).forEach(all::add);
            }
        }
        return all;
    }

    /** Undoes {@link #add}. Results are written back for the first list, but not for scratch. */
    public synchronized void remove(List<Object> wanted, List<Object> scratch,
            List<Object> impliedRows) throws DeviceException {
        countDown(implied, impliedRows);
        List<Object> unnamed = countDown(named, wanted);
        unnamed.addAll(countDown(named, scratch));
        try {
            if (buffers != null) {
                buffers.backlog.await();
                buffers.get(wanted, ResidentBuffer::dirtyPieces, null);
                boolean areObjectsNamed =
                        named.keySet().stream().anyMatch(Object[].class::isInstance);
                if (areObjectsNamed) { // they may lead to the same arrays without implying them
                    buffers.get(impliedRows, ResidentBuffer::dirtyPieces, null);
                }
                buffers.evictUnnamed(unnamed, areObjectsNamed);
            }
        } finally {
            if (named.isEmpty()) {
                close();
            }
        }
    }

    /** Writes back these rows, except for those that have been put since. */
    public synchronized void getRows(List<Object> rows) throws DeviceException {
        if (buffers != null) {
            buffers.backlog.await();
            buffers.get(rows, ResidentBuffer::dirtyPieces, null);
        }
    }

    public synchronized void awaitQueuedCalls() throws DeviceException {
        if (buffers != null) {
            buffers.backlog.await();
        }
    }

    @Override
    public synchronized boolean isNamed(Object array) {
        return named.containsKey(array);
    }

    @Override
    ResidentBuffers open(DeviceInfo device) {
        return new ResidentBuffers(device, this::isNamed, Backlog.create());
    }

    private boolean isOnlyImplied(Object row) {
        return implied.containsKey(row) && implied.get(row).equals(named.get(row));
    }

    /** Counts each row once less, and returns the rows that have no count left. */
    private static List<Object> countDown(Map<Object, Integer> counts, List<Object> rows) {
        List<Object> gone = new ArrayList<>();
        for (Object row : rows) {
            if (counts.compute(row, (key, count) -> count > 1 ? count - 1 : null) == null) {
                gone.add(row);
            }
        }
        return gone;
    }
}
