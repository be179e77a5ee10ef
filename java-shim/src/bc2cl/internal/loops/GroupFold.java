package bc2cl.internal.loops;

import bc2cl.internal.builtins.WorkItemFunctions;
import bc2cl.internal.device.Target;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.ClassFlag;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Two levels of a commutative reduction in one launch, with the bits that two would give: each
 * group folds its work-items' results in order. On a discrete GPU, the second launch would cost as
 * much as reading 100 MB. It only runs on a device.
 */
final class GroupFold extends Fold {
    /** The work-items of a group, whose results become one. */
    static final int GROUP_SIZE = 256;
    private static final int ROWS = GROUP_SIZE / ROW;

    /** Kept for each function's class, so that a device is not asked again at every call. */
    private static final ClassFlag WAS_REFUSED = new ClassFlag();

    /** The suffix of the name puts the array in local memory. */
    private final long[] folded_$local$ = new long[GROUP_SIZE];

    private GroupFold(Values source, Operator operator, int share, long[] results) {
        super(source, operator, share, results);
    }

    /** Fills in a result for each group and returns true, if a discrete device can run it. */
    static boolean tryToRun(Values source, Operator operator, int share, long[] results) {
        GroupFold body = new GroupFold(source, operator, share, results);
        AtomicBoolean wasRefused = WAS_REFUSED.get(body.subject());
        if (wasRefused.get() || !suits(source.caller.firstTarget(body))) {
            return false;
        }
        boolean hasRun = source.caller.tryOnFirstTarget(body, new NdRange(
                new int[] {ROW, results.length * ROWS}, new int[] {ROW, ROWS}, false, null));
        wasRefused.set(!hasRun);
        return hasRun;
    }

    private static boolean suits(Target target) {
        return target.kind() == Target.Kind.OPENCL && !target.sharesMemory()
                && target.device().maxGroupSize >= GROUP_SIZE;
    }

    /** Rows beyond the last block give the identity. */
    @Override
    protected void runItem(int column, int block, int unused) {
        int member = WorkItemFunctions.localY() * ROW + WorkItemFunctions.localX();
        folded_$local$[member] = fold(block, column, ROW, identity);
        WorkItemFunctions.barrier();
        if (member == 0) {
            long result = identity;
            for (int i = 0; i < GROUP_SIZE; i++) {
                result = operator.applyAsLong(result, folded_$local$[i]);
            }
            results[WorkItemFunctions.groupY()] = result;
        }
    }
}
