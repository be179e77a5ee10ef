package bc2cl.internal.residency;

import bc2cl.internal.jni.DeviceException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The arrays that the open scopes of one thread, and of the tasks that it started, have named. */
public final class ScopedResidency extends Residency {
    /** How often each is named. */
    private final Map<Object, Integer> named = new IdentityHashMap<>();

    public synchronized void add(List<Object> rows) {
        rows.forEach(row -> named.merge(row, 1, Integer::sum));
    }

    /** Undoes {@link #add}. The host gets the results in the first list only. */
    public synchronized void remove(List<Object> wanted, List<Object> scratch)
            throws DeviceException {
        List<Object> leaving = withdraw(wanted);
        List<Object> dropped = withdraw(scratch);
        try {
            if (residents != null) {
                residents.fetchResults(wanted);
                leaving.addAll(dropped);
                residents.release(leaving,
                        named.keySet().stream().anyMatch(Object[].class::isInstance));
            }
        } finally {
            if (named.isEmpty()) {
                close();
            }
        }
    }

    /** Fetches the results in this array, of any depth. */
    public synchronized void get(Object array) throws DeviceException {
        if (residents != null) {
            residents.fetchResults(rowsOf(array));
        }
    }

    @Override
    public synchronized boolean isNamed(Object array) {
        return named.containsKey(array);
    }

    /** Returns those that are no longer named at all. */
    private List<Object> withdraw(List<Object> rows) {
        List<Object> gone = new ArrayList<>();
        for (Object row : rows) {
            if (named.compute(row, (key, count) -> count > 1 ? count - 1 : null) == null) {
                gone.add(row);
            }
        }
        return gone;
    }
}
