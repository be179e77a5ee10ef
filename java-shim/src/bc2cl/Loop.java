package bc2cl;

import bc2cl.internal.loops.FunctionBody;
import bc2cl.internal.pool.PrivateCopies;
import bc2cl.internal.pool.RowLoop;
import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.range.NdRange;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * The bodies of {@link Parallel#forEach}, which call a function once for each index. In Java each
 * has a loop that calls the function directly, and that tests at its end as its superclass's does.
 */
abstract class Loop extends FunctionBody {
    private Loop(Object function) {
        super(function);
    }

    abstract PrivateCopies<RowLoop> loops();

    /** The sizes are those of the subclass's dimensions. */
    final void runOver(int... sizes) {
        LambdaCaller.INSTANCE.run(this, NdRange.of(sizes));
    }

    @Override
    public final Worker newWorker(int thread, WorkItem item) {
        RowLoop loop = loops().of(subject(), item.range().itemCount());
        return (from, to) -> loop.run(root(), item, from, to);
    }

    @Override
    public final String describeItem(int[] globalId) {
        return " at index " + (globalId.length == 1 ? globalId[0] : Arrays.toString(globalId));
    }

    static final class Line extends Loop {
        private static final PrivateCopies<RowLoop> LOOPS = new PrivateCopies<>(new Rows());

        private final IntConsumer body;

        Line(IntConsumer body) {
            super(body);
            this.body = body;
        }

        @Override
        protected void runItem(int x, int y, int z) {
            body.accept(x);
        }

        @Override
        PrivateCopies<RowLoop> loops() {
            return LOOPS;
        }

        static final class Rows implements RowLoop {
            @Override
            public void run(Object function, WorkItem item, int from, int to) {
                IntConsumer body = (IntConsumer) function;
                int x = from;
                do {
                    item.moveInRow(x);
                    body.accept(x);
                } while (++x < to);
            }
        }
    }

    static final class Plane extends Loop {
        private static final PrivateCopies<RowLoop> LOOPS = new PrivateCopies<>(new Rows());

        private final Parallel.Body2 body;

        Plane(Parallel.Body2 body) {
            super(body);
            this.body = body;
        }

        @Override
        protected void runItem(int x, int y, int z) {
            body.accept(x, y);
        }

        @Override
        PrivateCopies<RowLoop> loops() {
            return LOOPS;
        }

        static final class Rows implements RowLoop {
            @Override
            public void run(Object function, WorkItem item, int from, int to) {
                Parallel.Body2 body = (Parallel.Body2) function;
                int x = from;
                int y = item.globalId(1);
                do {
                    item.moveInRow(x);
                    body.accept(x, y);
                } while (++x < to);
            }
        }
    }

    static final class Space extends Loop {
        private static final PrivateCopies<RowLoop> LOOPS = new PrivateCopies<>(new Rows());

        private final Parallel.Body3 body;

        Space(Parallel.Body3 body) {
            super(body);
            this.body = body;
        }

        @Override
        protected void runItem(int x, int y, int z) {
            body.accept(x, y, z);
        }

        @Override
        PrivateCopies<RowLoop> loops() {
            return LOOPS;
        }

        static final class Rows implements RowLoop {
            @Override
            public void run(Object function, WorkItem item, int from, int to) {
                Parallel.Body3 body = (Parallel.Body3) function;
                int x = from;
                int y = item.globalId(1);
                int z = item.globalId(2);
                do {
                    item.moveInRow(x);
                    body.accept(x, y, z);
                } while (++x < to);
            }
        }
    }
}
