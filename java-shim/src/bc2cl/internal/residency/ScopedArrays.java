package bc2cl.internal.residency;

import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The arrays that one scope and its enclosing scopes name. A task shares its
 * {@link ScopedResidency} with the thread that started it, but in each call only the arrays of the
 * call's own scopes are resident.
 */
public final class ScopedArrays implements Predicate<Object> {
    /** Null for the outermost. */
    private final ScopedArrays outer;
    private final Set<Object> own = Collections.newSetFromMap(new IdentityHashMap<>(4));

    public ScopedArrays(ScopedArrays outer) {
        this.outer = outer;
    }

    public synchronized void add(Collection<Object> rows) {
        own.addAll(rows);
    }

    public synchronized void clear() {
        own.clear();
    }

    @Override
    public synchronized boolean test(Object array) {
        return own.contains(array) || outer != null && outer.test(array);
    }
}
