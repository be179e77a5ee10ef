package bc2cl.internal.loops;

import bc2cl.internal.classes.Lambdas;
import bc2cl.internal.device.Target;
import bc2cl.internal.jni.Shared.DeviceType;
import bc2cl.internal.marshal.Claim;
import bc2cl.internal.pool.PoolBody.Worker;
import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.range.NdRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;

/**
 * Runs the steps of one call, and keeps on the device the arrays that pass between them. Each step
 * has an <i>origin</i>: the function, the program's if there is one, that messages and caches name.
 */
public final class Workspace {
    private static final String OUR_PACKAGES = "bc2cl.internal.";

    private final Caller caller;
    /** The origin of the whole call. */
    private final Object function;
    /** An operator or a key, which steps may run along with the function; or null. */
    private final Object partner;
    private final List<Object> borrowed = new ArrayList<>();
    private final List<Object> overwritten = new ArrayList<>();
    /** The borrowed arrays that the next step is to fill. */
    private List<Object> blank = new ArrayList<>();
    /** Null until an array is kept. */
    private Caller.Keeper scope;
    private boolean prefersSharing;

    private Workspace(Caller caller, Object function, Object partner) {
        this.caller = caller;
        this.function = function;
        this.partner = partner;
    }

    /**
     * Runs the steps of a call, which are placed together by the origin's class and the count. The
     * bits take all the code of the origin and of its partner, which may be null. They are null
     * themselves if no step's form depends on that code.
     */
    public static <T> T compute(Caller caller, Object origin, Object partner, int count,
            IntToLongFunction bits, Function<Workspace, T> steps) {
        Workspace work = new Workspace(caller, origin, partner);
        Step probe = bits == null ? null : work.probeOf(bits);
        return caller.place(FunctionBody.subjectOf(origin, Workspace.class), count, probe, () -> {
            try {
                return steps.apply(work);
            } finally {
                work.close();
            }
        });
    }

    private Step probeOf(IntToLongFunction bits) {
        long[] cell = new long[1];
        Step probe = new Step.Line(function, i -> cell[0] = bits.applyAsLong(i));
        probe.workspace = this;
        return probe;
    }

    Object partnerOf(Object origin) {
        return origin == function ? partner : null;
    }

    /** What messages call a step. One that runs only our own code goes by the whole call. */
    String nameOf(Object origin) {
        Object named = origin.getClass().getName().startsWith(OUR_PACKAGES) ? function : origin;
        return named instanceof Column ? "Parallel.sort" : Lambdas.describe(named.getClass());
    }

    // ---- Arrays ----

    /** Says that the scratch is small, so that it had better travel than keep devices idle. */
    public void preferSharing() {
        prefersSharing = true;
    }

    /** Scratch with any contents, of at least this length, for the very next step to fill. */
    public Column borrow(ValueType type, int length) {
        Object array = SpareArrays.take(type, length);
        borrowed.add(array);
        blank.add(array);
        keep(array, true);
        return Column.of(array);
    }

    /** Scratch with this value in so many elements. Filling it does not count as a step. */
    public Column borrowFilled(ValueType type, int length, long bits) {
        List<Object> forNextStep = blank;
        blank = new ArrayList<>();
        Column column = borrow(type, length);
        forEach(column, length, i -> column.set(i, bits));
        blank = forNextStep;
        return column;
    }

    public int[] borrowInts(int length) {
        return (int[]) borrow(ValueType.INT, length).array;
    }

    public long[] borrowLongs(int length) {
        return (long[]) borrow(ValueType.LONG, length).array;
    }

    /** Keeps an array of the program's, in which the steps overwrite so many elements. */
    public void keepOutput(Column output, int count) {
        keep(output.array, false);
        if (count == output.length()) {
            overwritten.add(output.array);
        }
    }

    Claim claimOn(Object array) {
        if (blank.contains(array)) {
            return Claim.BLANK;
        }
        return borrowed.contains(array) || overwritten.contains(array) ? Claim.WHOLE : Claim.NONE;
    }

    /** A call that is headed for Java opens no scope, which would cost more than a small call. */
    private void keep(Object array, boolean isScratch) {
        if (scope == null && targetOf(function).kind() == Target.Kind.OPENCL) {
            scope = caller.openScope(prefersSharing);
        }
        if (scope != null) {
            scope.keep(array, isScratch);
        }
    }

    // ---- Steps ----

    public void forEach(Object origin, int count, IntConsumer code) {
        forEach(origin, count, code, null);
    }

    public void forEach(Object origin, int width, int height, Code2 code) {
        forEach(origin, width, height, code, null);
    }

    /** In Java, each thread runs code from the last argument in its place. */
    public void forEach(Object origin, int count, IntConsumer code, Supplier<IntConsumer> inJava) {
        Step step = new Step.Line(origin, code);
        step.inJava = inJava == null ? null : item -> {
            IntConsumer own = inJava.get();
            return (from, to) -> {
                for (int index = from; index < to; index++) {
                    own.accept(index);
                }
            };
        };
        run(step, NdRange.of(count));
    }

    /** In Java, each thread runs a worker from the last argument in place of the code. */
    public void forEach(Object origin, int width, int height, Code2 code,
            Function<WorkItem, Worker> inJava) {
        Step step = new Step.Plane(origin, code);
        step.inJava = inJava;
        run(step, NdRange.of(width, height));
    }

    /**
     * Whether steps should take their form for a GPU. A CPU counts as one if it is made to work on
     * copies, which is how a program is tried out for a GPU.
     */
    public boolean isOnGpu(Object origin) {
        Target target = targetOf(origin);
        return target.kind() == Target.Kind.OPENCL && target.device().maxGroupSize >= Group.SIZE
                && (target.device().type != DeviceType.CPU || !target.sharesMemory());
    }

    /** Whether the steps go to an OpenCL device, in their form for a CPU. */
    public boolean isOnCpu(Object origin) {
        Target target = targetOf(origin);
        return target.kind() == Target.Kind.OPENCL && target.device().type == DeviceType.CPU
                && target.sharesMemory();
    }

    /** Whether the steps start in Java, and are too short for a device to take them over. */
    public boolean staysInJava(Object origin) {
        return targetOf(origin).kind() != Target.Kind.OPENCL && !mayBeHandedOver();
    }

    /** Whether a step that starts in Java may be so long that a device takes it over. */
    public boolean mayBeHandedOver() {
        return caller.mayBeHandedOver();
    }

    /** Returns false, with nothing done, if the device cannot do all of the work. */
    public boolean tryInGroups(Object origin, int groups, Code2 code) {
        Group body = new Group(origin, code);
        body.workspace = this;
        boolean hasRun = body.tryToRun(caller, groups);
        if (hasRun) {
            blank.clear();
        }
        return hasRun;
    }

    private void close() {
        if (scope != null) {
            scope.close();
        }
        // The first are usually the largest, and so should be the last to be dropped.
        Collections.reverse(borrowed);
        borrowed.forEach(SpareArrays::give);
    }

    private Target targetOf(Object origin) {
        return caller.firstTarget(new Step.Line(origin, null));
    }

    private void run(FunctionBody body, NdRange range) {
        body.workspace = this;
        caller.run(body, range);
        blank.clear();
    }
}
