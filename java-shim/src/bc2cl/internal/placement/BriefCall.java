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
     * Runs as much of the range as is brief, which is none in a scope or a task. The count is that
     * of the whole call. Returns the first id of the last dimension that is left for a
     * {@link Placement}. Throws as {@link Execution#run} does.
     */
    public static int run(Body body, NdRange range, long count) {
        if (count >= Placement.LARGE_COUNT || Context.current() != Context.NONE
                || !PoolRun.isBrief(body.subject(), range)) {
            return 0;
        }
        PoolRun pool = new PoolRun(body.inJava(range), range, 0, range.depth(), null, true);
        AtomicsLock lock = pool.lockAtomics();
        try {
            return pool.runWhileBrief();
        } catch (WorkItemFault fault) {
            throw body.failureOf(fault, range);
        } finally {
            if (lock != null) {
                lock.release();
            }
        }
    }
}
