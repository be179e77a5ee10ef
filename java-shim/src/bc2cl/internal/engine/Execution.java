package bc2cl.internal.engine;

import bc2cl.internal.context.CancellableCall;
import bc2cl.internal.context.Context;
import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.device.KernelLimits;
import bc2cl.internal.device.Target;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.pool.PoolRun;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.range.WorkItemFault;
import bc2cl.internal.support.CallFailedException;
import bc2cl.internal.support.Log;
import bc2cl.internal.support.Once;
import bc2cl.internal.support.ProgramFrame;
import bc2cl.internal.translation.Room;
import java.util.List;
import java.util.function.Supplier;

/** One request under way: tries each target of its route, until one runs the body. */
public final class Execution {
    private final Context context = Context.current();
    private final Request request;
    private final Body body;
    private final Session session;
    private final Control control;
    private final Observer observer;
    /** The request's range, unless its local sizes have been lowered. */
    private NdRange range;
    /** The first pass that has not run. Side exits cut a call into several launches. */
    private int nextPass;
    /** See {@link DeviceCall#seed}. A pass that was undone draws the same numbers again. */
    private Long seed;
    /** Null unless an asynchronous task made the call. */
    private CancellableCall cancellable;
    /** The last attempt on a device, or null. */
    private DeviceCall lastAttempt;
    private DeviceException.Kind declined;
    private Target device;
    /** Null unless passes have run on the pool. */
    private PoolRun pool;

    /** The control must be new, and the session must serve no other call meanwhile. */
    public Execution(Request request, Session session, Control control, Observer observer) {
        this.request = request;
        this.session = session;
        this.control = control;
        this.observer = observer;
        body = request.body;
        range = request.range;
    }

    /**
     * Runs the passes and waits for them.
     *
     * @throws CallFailedException if a work-item threw, with that as the cause; or if a device
     *     failed, with a {@link DeviceException}, and the call cannot go elsewhere
     */
    public void run() {
        if (context.enclosingTasks.isEmpty()) {
            followRoute();
        } else {
            cancellable = new CancellableCall(control::stop);
            context.enclosingTasks.run(cancellable, this::followRoute);
        }
    }

    /** Why the device declined a tentative request, which has then not run; or null. */
    public DeviceException.Kind declined() {
        return declined;
    }

    /** The device that ran the last pass, or null if Java did. */
    public Target device() {
        return device;
    }

    /** Whether Java has run passes with more threads than the caller's. */
    public boolean hasUsedHelpers() {
        return pool != null && pool.hasUsedHelpers();
    }

    /** The first id of the last dimension that Java has left, of a tentative request. */
    public int end() {
        return pool != null ? pool.end() : request.end;
    }

    private void followRoute() {
        if (range.isEmpty() || request.passes == 0) {
            return;
        }
        reportMissingDevice();
        List<Target> targets = request.route.targets;
        try {
            for (int position = 0; position < targets.size(); position++) {
                if (targets.get(position).kind() != Target.Kind.OPENCL) {
                    runInJava();
                } else if (runOnDevices(request.route.withPartners(position))) {
                    return;
                }
            }
        } catch (WorkItemFault fault) {
            throw body.failureOf(fault, range);
        }
    }

    // ---- On OpenCL devices ----

    /** Returns false if the next target is to be tried. */
    private boolean runOnDevices(List<Target> devices) {
        try {
            do {
                DeviceCall call = callWithRetries(devices);
                device = devices.get(0);
                observer.targetUsed(device);
                call.reportTimes(observer);
                nextPass = call.nextPass;
                seed = call.seed;
                if (!finishExits(call)) {
                    runInJava();
                    break;
                }
            } while (nextPass < request.passes && control.allowsPass(nextPass));
            return true;
        } catch (DeviceException failure) {
            if (failure.kind() == DeviceException.Kind.NOT_BUILT
                    || failure.kind() == DeviceException.Kind.INEXACT) {
                declined = failure.kind();
                return true;
            }
            handleFailure(devices, failure);
            return !request.route.endsInJava();
        }
    }

    /**
     * Has the JVM run the work-items that left the device. Returns false, with a warning, if those
     * were most. A call that may not fall back throws if there were any, unless a work-item threw.
     */
    private boolean finishExits(DeviceCall call) throws DeviceException {
        if (call.fault != null && call.exits == null) {
            throw call.fault;
        }
        if (call.translation == null || call.translation.translator.exits.isEmpty()) {
            return true;
        }
        Reruns reruns = new Reruns(request, context, call);
        Exits exits = reruns.run();
        String reason = exits != null ? exits.reason() : null;
        if (exits != null) {
            if (call.translation.translator.explains()) {
                exits.explain(body, range, "ran in the JVM");
            }
            javaCall().runExits(request.route.last(), range, exits);
        }
        reruns.throwAnyFault();
        boolean fallsBack = reason != null && (request.fallback == Fallback.NONE
                || 2 * exits.items.size() > range.itemCount());
        ExitHistory.of(call.translation).record(fallsBack ? reason : null);
        if (fallsBack) {
            fallBackFromCode(reason, null);
        }
        return !fallsBack;
    }

    /**
     * Retries a call that the device refuses as unsuitable. If a scope's arrays do not fit its
     * memory, they are streamed instead. Derived local sizes are lowered to the kernel's limit,
     * which is asked for only after a refusal, since most sizes fit. If the bounds on what
     * work-items allocate are too loose for the device, they get fixed room.
     */
    private DeviceCall callWithRetries(List<Target> devices) throws DeviceException {
        boolean keepsArrays = true;
        boolean mayLowerSizes = range.localIsDerived;
        Room room = Room.USUAL;
        while (true) {
            DeviceCall call =
                    new DeviceCall(request, range, nextPass, devices, session, control, room);
            call.seed = seed;
            lastAttempt = call;
            try {
                call.run(context, keepsArrays);
                return call;
            } catch (DeviceException failure) {
                if (failure.kind() != DeviceException.Kind.UNSUITABLE_INPUT
                        || failure.dataChanged()) {
                    throw failure;
                } else if (call.keptScopedArrays) {
                    keepsArrays = false;
                } else if (mayLowerSizes && call.usesGroup() && lowerLocalSizes(devices.get(0))) {
                    mayLowerSizes = false;
                    keepsArrays = true;
                } else if (room == Room.USUAL && call.translation != null
                        && call.translation.translator.hasLaunchSizes) {
                    room = room.allFixed();
                    keepsArrays = true;
                } else {
                    throw failure;
                }
            }
        }
    }

    /** Returns whether the local sizes have changed. */
    private boolean lowerLocalSizes(Target target) throws DeviceException {
        DeviceInfo info = target.device();
        KernelLimits limits = session.compile(body, info, request.buildOptions);
        NdRange fitting = range.fitTo(info.maxItemSizes(), limits.maxGroupSize);
        if (fitting == range) {
            return false;
        }
        range = fitting;
        observer.localSizesLowered(range);
        return true;
    }

    /** Throws, unless the call may go on to another target or end without having run. */
    private void handleFailure(List<Target> devices, DeviceException failure) {
        Target target = devices.get(0);
        // With several devices the first need not be the one that failed; Split excludes that one.
        boolean isAlone = devices.size() == 1;
        if (failure.kind() == DeviceException.Kind.DEVICE_FAILED && isAlone
                && request.fallback == Fallback.NEXT_TARGET && request.route.endsInJava()) {
            observer.deviceFailed(target);
        }
        if (failure.dataChanged()) {
            throw new CallFailedException(body.name() + " failed on "
                    + (isAlone ? target.description() : "one of its devices")
                    + " after changing data, and so cannot be run elsewhere: "
                    + messageOf(failure), failure);
        }
        if (!request.route.endsInJava()) {
            return;
        }
        if (failure.kind() == DeviceException.Kind.UNTRANSLATABLE) {
            fallBackFromCode(failure.getMessage(), failure);
        } else {
            // The message may name sizes, which need not be the same twice.
            fallBack(failure.kind() + " on " + target.device().id + " in " + body.entry(),
                () -> target.description() + ": " + messageOf(failure), failure);
        }
    }

    // ---- Falling back ----

    /** Warns or throws if the route lacks the device that was asked for, or lacks OpenCL. */
    private void reportMissingDevice() {
        Route route = request.route;
        if (route.missingDevice != null) {
            fallBack(route.missingDevice, () -> route.missingDevice, null);
        } else if (route.lacksOpenCl && request.fallback == Fallback.NONE) {
            throw new CallFailedException(Route.lackOfOpenCl(), null);
        } else {
            route.warnIfOpenClIsLacking();
        }
    }

    /**
     * Falls back for a reason that starts with a place in the code, and goes on with its frames. A
     * reference to a method of the JDK's has neither, and is shown by where the call is made.
     */
    private void fallBackFromCode(String reason, Throwable cause) {
        String[] lines = reason.split("\n", 2);
        if (!reason.contains("\n    at ") && isOfFunction()) {
            String rest = lines.length > 1 ? "\n" + lines[1] : "";
            fallBack(lines[0], () -> lines[0] + ProgramFrame.describe() + rest, cause);
        } else {
            fallBack(lines[0], () -> reason, cause);
        }
    }

    private boolean isOfFunction() {
        return body.subject() != body.instance().getClass();
    }

    /** The native library names a body by its entry method, which for a function is one of ours. */
    private String messageOf(DeviceException failure) {
        String entry = body.instance().getClass().getName() + "." + body.entry();
        return isOfFunction() ? failure.getMessage().replace(entry, "the function")
                : failure.getMessage();
    }

    /** Logs the first fallback of a class with this key, or throws if there may be none. */
    private void fallBack(String key, Supplier<String> reason, Throwable cause) {
        if (request.fallback == Fallback.NONE) {
            throw new CallFailedException(body.name()
                    + " cannot run on its device, and may not fall back: " + reason.get(), cause);
        }
        if (Once.isFirst(body.subject(), key)) {
            Log.warn(body.name() + " falls back: " + reason.get());
        }
    }

    // ---- In Java ----

    /** Runs the passes that are left, if there are any, on the last target of the route. */
    private void runInJava() {
        Target target = request.route.last();
        device = null;
        if (nextPass < request.passes) {
            pool = javaCall().runPasses(target, range, nextPass, observer);
        } else {
            observer.targetUsed(target);
        }
    }

    private JavaCall javaCall() {
        return new JavaCall(request, session, control, context, cancellable,
                lastAttempt != null ? lastAttempt.instance : null);
    }
}
