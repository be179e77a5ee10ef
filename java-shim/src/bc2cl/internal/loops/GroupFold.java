package bc2cl.internal.loops;

import bc2cl.internal.bridge.ClassFlag;
import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.shim.Bridged;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Two levels of a commutative reduction in one launch, with the bits that two would give: each
 * group folds its work-items' results in order. Across a bus, the second launch would cost as much
 * as reading 100 MB.
 */
final class GroupFold extends Fold {
    /** The work-items of a group, whose results become one. */
    static final int RUN = 256;
    private static final int ROWS = RUN / ROW;

    /** By the class of a function. A barrier is slow in Java. */
    private static final ClassFlag FELL_BACK = new ClassFlag();

    @Local private final long[] folded = new long[RUN];

    /** There is a result for each group. */
    GroupFold(Values source, Operator operator, int share, long[] results) {
        super(source, operator, share, results);
    }

    /** Returns whether it has run. */
    boolean launchIfItPays() {
        AtomicBoolean fellBack = FELL_BACK.get(subject());
        if (fellBack.get() || WorkItem.current() != null || !suits(getTargetDevice())) {
            return false;
        }
        execute(Range.create2D(ROW, results.length * ROWS, ROW, ROWS));
        fellBack.set(!isRunningCL());
        return true;
    }

    private static boolean suits(Device device) {
        return device instanceof OpenCLDevice && !Bridged.target((OpenCLDevice) device).shared
                && device.getMaxWorkGroupSize() >= RUN;
    }

    /** Rows beyond the last block give the identity. */
    @Override
    public void run() {
        int member = getLocalId(1) * ROW + getLocalId(0);
        folded[member] = fold(getGlobalId(1), getGlobalId(0), ROW);
        localBarrier();
        if (member == 0) {
            long result = identity;
            for (int i = 0; i < RUN; i++) {
                result = operator.applyAsLong(result, folded[i]);
            }
            results[getGroupId(1)] = result;
        }
    }
}
