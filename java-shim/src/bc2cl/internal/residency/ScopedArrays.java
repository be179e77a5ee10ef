package bc2cl.internal.residency;

import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The arrays that one scope and those round it name. Tasks share a {@link ScopedResidency} with
 * their starter, but each call keeps only what its own scopes ask for.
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
