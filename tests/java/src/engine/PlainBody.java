package engine;

import bc2cl.internal.engine.Body;
import bc2cl.internal.pool.PoolBody;
import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.range.NdRange;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Any object as a body, with none of the manners of either API. */
class PlainBody implements Body, PoolBody {
    private final Object instance;
    private final String entry;

    PlainBody(Object instance, String entry) {
        this.instance = instance;
        this.entry = entry;
    }

    @Override
    public Object instance() {
        return instance;
    }

    @Override
    public Object root() {
        return instance;
    }

    @Override
    public String entry() {
        return entry;
    }

    @Override
    public Class<?> subject() {
        return instance.getClass();
    }

    @Override
    public boolean isFastMath() {
        return false;
    }

    @Override
    public boolean isTemporary() {
        return false;
    }

    @Override
    public String name() {
        return subject().getName();
    }

    @Override
    public String describeItem(NdRange range, int[] globalId, int pass) {
        return " at " + Arrays.toString(globalId) + " in pass " + pass;
    }

    @Override
    public PoolBody inJava(NdRange range) {
        return this;
    }

    /** In Java, the instance is called with each id. */
    @Override
    public Worker newWorker(int thread, WorkItem item) {
        return (from, to) -> {
            for (int x = from; x < to; x++) {
                item.moveInRow(x);
                ((IntConsumer) instance).accept(x);
            }
        };
    }
}
