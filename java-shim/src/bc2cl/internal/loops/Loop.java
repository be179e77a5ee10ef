package bc2cl.internal.loops;

import bc2cl.Parallel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Calls a function once for each index. No group is ever used, so each has one work-item. */
public abstract class Loop extends FunctionKernel {
    private Loop(Object body) {
        super(body);
    }

    public static void run(int count, IntConsumer body) {
        new Line(body).execute(Range.create(count, 1));
    }

    public static void run(int width, int height, Parallel.Body2 body) {
        new Plane(body).execute(Range.create2D(width, height, 1, 1));
    }

    public static void run(int width, int height, int depth, Parallel.Body3 body) {
        new Space(body).execute(Range.create3D(width, height, depth, 1, 1, 1));
    }

    @Override
    public final String place(int[] ids) {
        return " at index " + (ids.length == 1 ? ids[0] : Arrays.toString(ids));
    }

    private static final class Line extends Loop {
        private final IntConsumer body;

        Line(IntConsumer body) {
            super(body);
            this.body = body;
        }

        @Override
        public void run() {
            body.accept(getGlobalId());
        }
    }

    private static final class Plane extends Loop {
        private final Parallel.Body2 body;

        Plane(Parallel.Body2 body) {
            super(body);
            this.body = body;
        }

        @Override
        public void run() {
            body.accept(getGlobalId(0), getGlobalId(1));
        }
    }

    private static final class Space extends Loop {
        private final Parallel.Body3 body;

        Space(Parallel.Body3 body) {
            super(body);
            this.body = body;
        }

        @Override
        public void run() {
            body.accept(getGlobalId(0), getGlobalId(1), getGlobalId(2));
        }
    }
}
