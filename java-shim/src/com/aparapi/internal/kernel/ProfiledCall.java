package com.aparapi.internal.kernel;

import bc2cl.internal.device.KernelLimits;
import bc2cl.internal.device.Target;
import bc2cl.internal.engine.Body;
import bc2cl.internal.engine.BuildOptions;
import bc2cl.internal.engine.Control;
import bc2cl.internal.engine.Execution;
import bc2cl.internal.engine.Fallback;
import bc2cl.internal.engine.Job;
import bc2cl.internal.engine.Observer;
import bc2cl.internal.engine.Request;
import bc2cl.internal.engine.Route;
import bc2cl.internal.engine.Session;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.CallFailedException;
import com.aparapi.Config;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import com.aparapi.internal.adapter.DeviceTarget;
import com.aparapi.internal.adapter.ProfileInfos;
import com.aparapi.internal.adapter.Ranges;
import java.util.Collections;
import java.util.function.Supplier;

/**
 * Hands one request to the engine, records its profile and the devices that failed it, and throws
 * the exceptions that programs expect. No part of Aparapi's API.
 */
public final class ProfiledCall implements Observer {
    /** The route of a function that is placed in Java. */
    public static final Route THREAD_POOL = new Route(
            Collections.singletonList(new DeviceTarget(JavaDevice.THREAD_POOL)),
            Collections.emptyList(), null, false);

    private final Stopwatch watch = new Stopwatch();
    private final Router router;
    private final Session session;
    private final Control control;
    private Device ranOn;

    /** Starts the clock. */
    public ProfiledCall(Router router, Session session, Control control) {
        this.router = router;
        this.session = session;
        this.control = control;
    }

    /** A session that records commands if the properties ask for them. */
    public static Session newSession() {
        return new Session(Config.enableProfiling || Config.enableProfilingCSV);
    }

    /** Takes a supplier of the route, so that loading the drivers is timed as its own stage. */
    public void run(Body body, NdRange range, int passes, Supplier<Route> routing) {
        Fallback fallback = Fallback.of(router.modes.mayFallBack());
        watch.reach(ProfilingEvent.CLASS_MODEL_BUILT);
        Request request = new Request(body, range, passes, routing.get(), fallback, buildOptions());
        watch.reach(ProfilingEvent.INIT_JNI);
        try {
            new Execution(request, session, control, this).run();
        } catch (CallFailedException e) {
            throw new AparapiKernelFailedException(e.getMessage(), e.getCause());
        }
        if (ranOn == null) {
            router.modes.ranOn(router.targetDevice());
        }
    }

    /** The job of one pass of a function, from an id of the last dimension on. */
    public Job newJob(Body body, NdRange range, int first, boolean needsDevice) {
        Request inJava =
                new Request(body, range, 1, THREAD_POOL, Fallback.NEXT_TARGET, buildOptions());
        return new Job(inJava, first, needsDevice, () -> router.route(null), session, this);
    }

    /** Translates and builds for an OpenCL device, instead of running. */
    public KernelLimits compile(Body body, Device device) throws DeviceException {
        KernelLimits limits =
                session.compile(body, new DeviceTarget(device).device(), buildOptions());
        watch.reach(ProfilingEvent.OPENCL_COMPILED);
        return limits;
    }

    /** Where work-items ran, or null if none did. */
    public Device device() {
        return ranOn;
    }

    /** After {@link #run}: hands the times to the profile, and so to its observer. */
    public void report() {
        watch.reach(ProfilingEvent.EXECUTED);
        Device device = router.targetDevice();
        KernelProfile profile = router.profile();
        KernelDeviceProfile onDevice = profile.use(device);
        onDevice.record(watch);
        Reports.afterExecution(profile.name, device, onDevice);
        if (Config.enableProfilingCSV && ranOn instanceof OpenCLDevice) {
            Reports.printCommands(profile.name, ProfileInfos.of(session.profileEvents()));
        }
    }

    /** After {@link #compile}: hands the time to the profile. */
    public void reportCompilation(Device device) {
        router.profile().use(device).recordCompilation(watch);
    }

    @Override
    public void targetUsed(Target target) {
        ranOn = DeviceTarget.deviceOf(target);
        router.modes.ranOn(ranOn);
        if (target.kind() != Target.Kind.OPENCL) {
            watch.reach(ProfilingEvent.PREPARE_EXECUTE);
        }
    }

    @Override
    public void deviceFailed(Target target) {
        router.preferences().markFailed(DeviceTarget.deviceOf(target));
    }

    @Override
    public void localSizesLowered(NdRange range) {
        Ranges.writeBack(range);
    }

    @Override
    public void timed(long translatedAt, long builtAt, long gatheredAt) {
        watch.reach(ProfilingEvent.OPENCL_GENERATED, translatedAt);
        watch.reach(ProfilingEvent.OPENCL_COMPILED, builtAt);
        watch.reach(ProfilingEvent.PREPARE_EXECUTE, gatheredAt);
    }

    private static BuildOptions buildOptions() {
        return new BuildOptions(!KernelRunner.BINARY_CACHING_DISABLED,
                Config.enableShowGeneratedOpenCL);
    }
}
