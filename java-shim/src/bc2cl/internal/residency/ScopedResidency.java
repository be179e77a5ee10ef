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

    public synchronized void add(List<Object> rows) {
        rows.forEach(row -> named.merge(row, 1, Integer::sum));
    }

    /** Undoes {@link #add}. Results are written back for the first list, but not for scratch. */
    public synchronized void remove(List<Object> wanted, List<Object> scratch)
            throws DeviceException {
        List<Object> unnamed = unname(wanted);
        unnamed.addAll(unname(scratch));
        try {
            if (buffers != null) {
                buffers.backlog.await();
                buffers.get(wanted, ResidentBuffer::dirtyPieces, null);
                buffers.evictUnnamed(unnamed,
                        named.keySet().stream().anyMatch(Object[].class::isInstance));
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

    /** Counts each row once less, and returns the rows that no scope names any more. */
    private List<Object> unname(List<Object> rows) {
        List<Object> unnamed = new ArrayList<>();
        for (Object row : rows) {
            if (named.compute(row, (key, count) -> count > 1 ? count - 1 : null) == null) {
                unnamed.add(row);
            }
        }
        return unnamed;
    }
}
