package bc2cl.internal.engine;

import bc2cl.internal.builtins.AtomicsLock;
import bc2cl.internal.context.CancellableCall;
import bc2cl.internal.context.Context;
import bc2cl.internal.device.Target;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.marshal.SharedAtomics;
import bc2cl.internal.pool.PoolRun;
import bc2cl.internal.range.ItemSet;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.CallFailedException;
import bc2cl.internal.translation.TranslatedInstance;
import bc2cl.internal.translation.Translator;

/** Runs passes of a request in Java, or only the work-items of one pass that left a device. */
final class JavaCall {
    private final Request request;
    private final Body body;
    private final Session session;
    private final Control control;
    private final Context context;
    /** Null unless an asynchronous task made the call. */
    private final CancellableCall cancellable;
    /** Null unless the call has been translated for a device. */
    private final TranslatedInstance instance;

    JavaCall(Request request, Session session, Control control, Context context,
            CancellableCall cancellable, TranslatedInstance instance) {
        this.instance = instance;
        this.request = request;
        body = request.body;
        this.session = session;
        this.control = control;
        this.context = context;
        this.cancellable = cancellable;
    }

    /** Runs the passes from {@code first} on. Returns the pool's run, if it had one. */
    PoolRun runPasses(Target target, NdRange range, int first, Observer observer) {
        fetchKeptArrays();
        PoolRun pool = target.kind() == Target.Kind.ALTERNATIVE ? null
                : newPoolRun(target, range, null);
        if (request.isTentative && request.route.first() == target) {
            pool.limitTime(Job.TENTATIVE_NANOS);
        }
        observer.targetUsed(target);
        run(pool, () -> {
            for (int pass = first; pass < request.passes && control.beginPass(pass); pass++) {
                if (pool != null) {
                    pool.runPass(pass);
                } else {
                    body.runAlternative(pass);
                }
            }
        });
        return pool;
    }

    /** An alternative algorithm cannot run single work-items, so the pool stands in for that. */
    void runExits(Target target, NdRange range, Exits exits) {
        fetchKeptArrays();
        PoolRun pool = newPoolRun(target, range, exits.items);
        run(pool, () -> {
            if (!control.isStopped()) {
                pool.runPass(exits.pass);
            }
        });
    }

    private PoolRun newPoolRun(Target target, NdRange range, ItemSet items) {
        return new PoolRun(body.inJava(range), range, request.first, request.end, items,
                target.kind() == Target.Kind.SEQUENTIAL);
    }

    /** The pool is null for an alternative algorithm. */
    private void run(PoolRun pool, Runnable work) {
        control.moveToJava(pool);
        if (cancellable != null) {
            cancellable.moveToJava(pool);
        }
        // Nested calls of work-items must see no scope or task, as on the pool's other threads.
        Context.NONE.makeCurrent();
        AtomicsLock nearby = pool != null ? pool.lockAtomics() : null;
        AtomicsLock translated = null;
        try {
            translated = instance != null ? SharedAtomics.lockInJava(instance) : null;
            if (translated != null) {
                translated.acquire(control::isStopped);
            }
            work.run();
        } finally {
            release(translated);
            release(nearby);
            context.makeCurrent();
        }
        // Another task of the scope may have sent arrays to the device before Java wrote them.
        fetchKeptArrays();
    }

    private static void release(AtomicsLock lock) {
        if (lock != null) {
            lock.release();
        }
    }

    private void fetchKeptArrays() {
        try {
            session.leaveDevice();
            if (context.residency != null && !(request.isPlaced && fetchOwnArrays())) {
                context.residency.leaveDevice();
            }
        } catch (DeviceException failure) {
            throw new CallFailedException(body.name() + " cannot move to Java, since its arrays"
                    + " cannot be fetched from the device: " + failure.getMessage(), failure);
        }
    }

    /**
     * A program that has not chosen Java does not expect other arrays to come home, and may be
     * about to put them. Returns false if it is not known which arrays the body uses.
     */
    private boolean fetchOwnArrays() throws DeviceException {
        synchronized (context.residency) {
            if (!context.residency.isOnDevice()) {
                context.residency.leaveDevice();
                return true;
            }
        }
        TranslatedInstance own;
        try {
            own = session.translateAhead(body, request.range);
        } catch (DeviceException unsuitable) {
            return false;
        }
        Translator translator = own.translation.translator;
        boolean isKnown = translator.isAccepted() && translator.exits.isEmpty();
        if (isKnown) {
            context.residency.evict(own);
        }
        return isKnown;
    }
}
