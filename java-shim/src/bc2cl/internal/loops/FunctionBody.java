package bc2cl.internal.loops;

import bc2cl.internal.builtins.WorkItemFunctions;
import bc2cl.internal.classes.Lambdas;
import bc2cl.internal.marshal.Claim;
import bc2cl.internal.pool.PoolBody;
import bc2cl.internal.pool.WorkItem;

/**
 * A body that calls a program's function, and lasts for one call. One class of body serves all
 * functions, so messages and caches go by the function's class.
 */
public abstract class FunctionBody implements PoolBody {
    /** Null unless the body is one step of a longer call. */
    Workspace workspace;
    private final Object function;

    protected FunctionBody(Object function) {
        this.function = function;
    }

    /** The work of one work-item, on a device and in Java. */
    protected abstract void runItem(int x, int y, int z);

    /** The entry method on a device. */
    final void run() {
        runItem(WorkItemFunctions.globalX(), WorkItemFunctions.globalY(),
                WorkItemFunctions.globalZ());
    }

    /** HotSpot moves the store of the id out of a loop that tests at its end, and vectorises it. */
    @Override
    public Worker newWorker(int thread, WorkItem item) {
        return (from, to) -> {
            int x = from;
            int y = item.globalId(1);
            int z = item.globalId(2);
            do {
                item.moveInRow(x);
                runItem(x, y, z);
            } while (++x < to);
        };
    }

    @Override
    public final boolean isFunction() {
        return true;
    }

    /** What a failed work-item's global id means to the program: " at index 3", or nothing. */
    public String describeItem(int[] globalId) {
        return "";
    }

    public final Claim claimOn(Object array) {
        return workspace != null ? workspace.claimOn(array) : Claim.NONE;
    }

    @Override
    public final String name() {
        return workspace != null ? workspace.nameOf(function)
                : Lambdas.describe(function.getClass());
    }

    @Override
    public final Class<?> subject() {
        return subjectOf(function, getClass());
    }

    /** The function's class, unless it is the JDK's: a cache entry there would pin our loader. */
    static Class<?> subjectOf(Object function, Class<?> otherwise) {
        return function.getClass().getClassLoader() != null ? function.getClass() : otherwise;
    }

    @Override
    public final Object root() {
        return function;
    }

    @Override
    public final Object partner() {
        return workspace != null ? workspace.partnerOf(function) : null;
    }
}
