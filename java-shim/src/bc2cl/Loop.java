package bc2cl;

import bc2cl.internal.loops.FunctionBody;
import bc2cl.internal.range.NdRange;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** The bodies of {@link Parallel#forEach}, which call a function once for each index. */
abstract class Loop extends FunctionBody {
    private Loop(Object function) {
        super(function);
    }

    /** The sizes are those of the subclass's dimensions. */
    final void runOver(int... sizes) {
        LambdaCaller.INSTANCE.run(this, NdRange.of(sizes));
    }

    @Override
    public final String describeItem(int[] globalId) {
        return " at index " + (globalId.length == 1 ? globalId[0] : Arrays.toString(globalId));
    }

    static final class Line extends Loop {
        private final IntConsumer body;

        Line(IntConsumer body) {
            super(body);
            this.body = body;
        }

        @Override
        protected void runItem(int x, int y, int z) {
            body.accept(x);
        }
    }

    static final class Plane extends Loop {
        private final Parallel.Body2 body;

        Plane(Parallel.Body2 body) {
            super(body);
            this.body = body;
        }

        @Override
        protected void runItem(int x, int y, int z) {
            body.accept(x, y);
        }
    }

    static final class Space extends Loop {
        private final Parallel.Body3 body;

        Space(Parallel.Body3 body) {
            super(body);
            this.body = body;
        }

        @Override
        protected void runItem(int x, int y, int z) {
            body.accept(x, y, z);
        }
    }
}
