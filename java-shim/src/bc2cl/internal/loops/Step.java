package bc2cl.internal.loops;

import bc2cl.internal.pool.WorkItem;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** The bodies of steps in their plain form, in one dimension or two. */
abstract class Step extends FunctionBody {
    /** Null, or makes a worker that does the same faster in Java. */
    Function<WorkItem, Worker> inJava;

    private Step(Object origin) {
        super(origin);
    }

    @Override
    public final Worker newWorker(int thread, WorkItem item) {
        return inJava != null ? inJava.apply(item) : super.newWorker(thread, item);
    }

    static final class Line extends Step {
        private final IntConsumer code;

        Line(Object origin, IntConsumer code) {
            super(origin);
            this.code = code;
        }

        @Override
        protected void runItem(int x, int unusedY, int unusedZ) {
            code.accept(x);
        }
    }

    static final class Plane extends Step {
        private final Code2 code;

        Plane(Object origin, Code2 code) {
            super(origin);
            this.code = code;
        }

        @Override
        protected void runItem(int x, int y, int unusedZ) {
            code.accept(x, y);
        }
    }
}
