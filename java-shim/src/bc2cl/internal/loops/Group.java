package bc2cl.internal.loops;

import bc2cl.internal.builtins.WorkItemFunctions;
import bc2cl.internal.device.Target;
import bc2cl.internal.range.NdRange;
import java.util.concurrent.atomic.AtomicInteger;

/** The body of a step in its group form, which only runs on a device. */
public final class Group extends FunctionBody {
    public static final int SIZE = 256;
    /** Of local memory. Members that use the same one at once take turns. */
    public static final int BANKS = 32;

    /**
     * For each function's class, the fewest groups that a device has refused, so that it is not
     * asked at every call. A refusal may be for want of memory, so smaller calls are still tried.
     */
    private static final ClassValue<AtomicInteger> FEWEST_REFUSED = new FewestRefused();

    /** Takes the number of the group, and of the member in it. */
    private final Code2 code;

    Group(Object origin, Code2 code) {
        super(origin);
        this.code = code;
    }

    public static void barrier() {
        WorkItemFunctions.barrier();
    }

    /** Leaves gaps in a local array, so that members with a run of it each use different banks. */
    public static int spread(int position) {
        return position + (position >> 5);
    }

    boolean tryToRun(Caller caller, int groups) {
        AtomicInteger fewestRefused = FEWEST_REFUSED.get(subject());
        if (groups >= fewestRefused.get()) {
            return false;
        }
        boolean hasRun = caller.tryOnFirstTarget(this,
                new NdRange(new int[] {groups * SIZE}, new int[] {SIZE}, false, null));
        // A call whose program is still being built has turned to Java, and was not refused.
        if (!hasRun && caller.firstTarget(this).kind() == Target.Kind.OPENCL) {
            fewestRefused.set(groups);
        }
        return hasRun;
    }

    @Override
    protected void runItem(int unusedX, int unusedY, int unusedZ) {
        code.accept(WorkItemFunctions.groupX(), WorkItemFunctions.localX());
    }

    private static final class FewestRefused extends ClassValue<AtomicInteger> {
        @Override
        protected AtomicInteger computeValue(Class<?> type) {
            return new AtomicInteger(Integer.MAX_VALUE);
        }
    }
}
