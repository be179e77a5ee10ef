package bc2cl;

import bc2cl.internal.device.Target;
import bc2cl.internal.engine.Control;
import bc2cl.internal.engine.Route;
import bc2cl.internal.loops.Caller;
import bc2cl.internal.loops.FunctionBody;
import bc2cl.internal.placement.BriefCall;
import bc2cl.internal.placement.Placement;
import bc2cl.internal.pool.PoolRun;
import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.CallFailedException;
import com.aparapi.device.Device;
import com.aparapi.exception.AparapiKernelFailedException;
import com.aparapi.internal.adapter.DeviceTarget;
import com.aparapi.internal.kernel.ProfiledCall;
import com.aparapi.internal.kernel.Router;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/**
 * Builds the requests of {@link Parallel}. If the program has named a device, a function runs where
 * a new kernel object would, and otherwise where its {@link Placement} decides.
 */
final class LambdaCaller implements Caller {
    static final Caller INSTANCE = new LambdaCaller();

    /** Of the work that this thread is doing for {@link #place}; otherwise null. */
    private static final ThreadLocal<Placement> PLACEMENT = new ThreadLocal<>();

    private LambdaCaller() {
    }

    @Override
    public <T> T place(Class<?> subject, int count, FunctionBody probe, Supplier<T> work) {
        if (PLACEMENT.get() != null || !Router.leavesPlaceOpen()) {
            return work.get();
        }
        Placement placement = new Placement(subject, count);
        if (probe != null) {
            examine(placement, new LambdaBody(probe), NdRange.of(count));
        }
        PLACEMENT.set(placement);
        try {
            T result = work.get();
            placement.end();
            return result;
        } finally {
            PLACEMENT.set(null);
        }
    }

    @Override
    public void run(FunctionBody body, NdRange range) {
        run(body, range, false);
    }

    @Override
    public Target firstTarget(FunctionBody body) {
        Placement placement = PLACEMENT.get();
        return placement != null && !placement.isHeadedForDevice()
                ? ProfiledCall.THREAD_POOL.first()
                : routeOf(Router.forFunction(body.subject())).first();
    }

    @Override
    public boolean mayBeHandedOver() {
        Placement placement = PLACEMENT.get();
        return placement != null && placement.mayBeHandedOver();
    }

    @Override
    public boolean tryOnFirstTarget(FunctionBody body, NdRange range) {
        return run(body, range, true);
    }

    /** Arrays can stay only on one device, so of several either all share, or the first keeps. */
    @Override
    public Keeper openScope(boolean prefersSharing) {
        List<Device> named = Router.namedDevices();
        boolean keeps = named.size() < 2 || !prefersSharing;
        OpenScope scope = new OpenScope(named.size() < 2 || prefersSharing
                ? Collections.emptyList() : DeviceTarget.allOf(named.subList(0, 1)));
        return new Keeper() {
            @Override
            public void keep(Object array, boolean isScratch) {
                if (keeps) {
                    scope.addIntermediate(array, isScratch);
                }
            }

            @Override
            public void close() {
                scope.close();
            }
        };
    }

    /** Returns false, and reports nothing, if the body needs a device and none ran it. */
    private static boolean run(FunctionBody body, NdRange range, boolean needsDevice) {
        if (!Router.leavesPlaceOpen()) {
            return runAsChosen(body, range, needsDevice);
        } else if (range.isEmpty()) {
            return true;
        }
        try {
            Placement whole = PLACEMENT.get();
            if (whole != null) {
                return runStep(whole, new LambdaBody(body), range, needsDevice);
            }
            runAlone(new LambdaBody(body), range);
            return true;
        } catch (CallFailedException e) {
            throw new AparapiKernelFailedException(e.getMessage(), e.getCause());
        }
    }

    private static boolean runAsChosen(FunctionBody body, NdRange range, boolean needsDevice) {
        Router router = Router.forFunction(body.subject());
        ProfiledCall call = newCall(router);
        call.run(new LambdaBody(body), range, 1,
            () -> needsDevice ? routeOf(router).firstDeviceOnly() : routeOf(router));
        return report(call, range);
    }

    /** For a body that is a whole call. The common case is kept short, for the JIT compiler. */
    private static void runAlone(LambdaBody body, NdRange range) {
        PoolRun start = BriefCall.start(body, range);
        if (start == null || start.end() < range.depth() || Placement.explains(body.subject())) {
            Placement placement = new Placement(body.subject(), range.itemCount());
            examine(placement, body, range);
            runRest(placement, body, range, start, false);
            placement.end();
        }
    }

    private static void examine(Placement placement, LambdaBody probe, NdRange range) {
        if (placement.needsExamining()) {
            placement.examine(
                    newCall(Router.forFunction(probe.subject())).newJob(probe, range, 0, false));
        }
    }

    /** The calls that the body's function makes are no part of the whole. */
    private static boolean runStep(Placement whole, LambdaBody body, NdRange range,
            boolean needsDevice) {
        PLACEMENT.set(null);
        try {
            PoolRun start = needsDevice ? null : whole.startBriefly(body, range);
            return runRest(whole, body, range, start, needsDevice);
        } finally {
            PLACEMENT.set(whole);
        }
    }

    private static boolean runRest(Placement placement, LambdaBody body, NdRange range,
            PoolRun start, boolean needsDevice) {
        int first = placement.after(start);
        if (first == range.depth()) {
            return true;
        }
        ProfiledCall call = newCall(Router.forFunction(body.subject()));
        placement.run(call.newJob(body, range, first, needsDevice));
        return report(call, range);
    }

    private static boolean report(ProfiledCall call, NdRange range) {
        boolean hasRun = call.device() != null || range.isEmpty();
        if (hasRun) {
            call.report();
        }
        return hasRun;
    }

    private static ProfiledCall newCall(Router router) {
        return new ProfiledCall(router, ProfiledCall.newSession(), new Control());
    }

    /** A loop nested in a work-item runs in Java, since concurrent write-backs could overlap. */
    private static Route routeOf(Router router) {
        Route route = router.route(null);
        return WorkItem.current() != null ? route.javaOnly() : route;
    }
}
