package bc2cl.internal.support;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Frees native resources once, on request or after their owner has been collected. Whoever is about
 * to need more calls {@link #collect}; a thread of our own would pin class loaders.
 */
public final class Cleanup extends PhantomReference<Object> {
    private static final ReferenceQueue<Object> ORPHANS = new ReferenceQueue<>();
    private static final Set<Cleanup> PENDING = ConcurrentHashMap.newKeySet();

    private final Runnable action;

    private Cleanup(Object owner, Runnable action) {
        super(owner, ORPHANS);
        this.action = action;
    }

    /** The action must not refer to the owner. */
    public static Cleanup register(Object owner, Runnable action) {
        collect();
        Cleanup cleanup = new Cleanup(owner, action);
        PENDING.add(cleanup);
        return cleanup;
    }

    public static void collect() {
        for (Object orphan = ORPHANS.poll(); orphan != null; orphan = ORPHANS.poll()) {
            ((Cleanup) orphan).run();
        }
    }

    public void run() {
        if (PENDING.remove(this)) {
            action.run();
        }
    }
}
