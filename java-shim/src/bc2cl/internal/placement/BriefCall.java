package bc2cl.internal.placement;

import bc2cl.internal.builtins.AtomicsLock;
import bc2cl.internal.context.Context;
import bc2cl.internal.engine.Body;
import bc2cl.internal.engine.Execution;
import bc2cl.internal.pool.PoolRun;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.range.WorkItemFault;

/**
 * The short way for a small call of a function: straight onto the calling thread. It makes no
 * request, route or profile, which cost two microseconds, and the first time tens of milliseconds.
 */
public final class BriefCall {
    private BriefCall() {
    }

    /**
     * Starts a whole call if it is small, and in no scope or task. Returns the run, which tells
     * what is left for a {@link Placement}; or null. Throws as {@link Execution#run} does.
     */
    public static PoolRun start(Body body, NdRange range) {
        return Context.current() == Context.NONE
                && Placement.isSmall(body.subject(), range.itemCount()) ? run(body, range) : null;
    }

    /** The same for a thread that is known to need nothing from a device, and has no context. */
    static PoolRun run(Body body, NdRange range) {
        if (!PoolRun.isBrief(body.subject(), range)) {
            return null;
        }
        PoolRun pool = new PoolRun(body.inJava(range), range, 0, range.depth(), null, false);
        AtomicsLock lock = pool.lockAtomics();
        try {
            pool.runWhileBrief();
            return pool;
        } catch (WorkItemFault fault) {
            throw body.failureOf(fault, range);
        } finally {
            if (lock != null) {
                lock.release();
            }
        }
    }
}
