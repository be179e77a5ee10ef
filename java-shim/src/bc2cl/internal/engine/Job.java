package bc2cl.internal.engine;

import bc2cl.internal.device.Target;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.translation.TranslatedInstance;
import java.util.function.Supplier;

/** One pass whose place is still open, and the ways to run all or part of it. */
public final class Job {
    /** See {@link #startInJava}. */
    public static final long TENTATIVE_NANOS = 25_000_000;

    public final Body body;
    public final NdRange range;
    /** The first id of the last dimension that is to run. */
    public final int first;
    /** Whether the caller does the work in another way if no device does. */
    public final boolean needsDevice;

    private final Request inJava;
    private final Supplier<Route> routing;
    private final Session session;
    private final Observer observer;
    private Route route;

    /** The request's route is the pool. The supplier's starts with the best device. */
    public Job(Request inJava, int first, boolean needsDevice, Supplier<Route> routing,
            Session session, Observer observer) {
        this.inJava = inJava;
        this.first = first;
        this.needsDevice = needsDevice;
        this.routing = routing;
        this.session = session;
        this.observer = observer;
        body = inJava.body;
        range = inJava.range;
    }

    /** Waits for the drivers. Null if there is none, with a warning if OpenCL is lacking. */
    public Target bestDevice() {
        route().warnIfOpenClIsLacking();
        return route().first().kind() == Target.Kind.OPENCL ? route().first() : null;
    }

    /** Loads no driver, and may give a refusal. Null if the native library does not load. */
    public TranslatedInstance translate() throws DeviceException {
        return session.translateAhead(body, range);
    }

    /** Runs the ids of the last dimension from one up to another. */
    public Execution runInJava(int from, int to) {
        return run(inJava.part(inJava.route, from, to, false));
    }

    /** Runs all, unless that takes over {@link #TENTATIVE_NANOS}: see {@link Execution#end}. */
    public Execution startInJava() {
        return run(inJava.part(inJava.route, first, range.depth(), true));
    }

    /** Runs as if the program had named the best device. */
    public Execution runOnDevice() {
        return run(inJava.part(needsDevice ? route().firstDeviceOnly() : route(), first,
                range.depth(), false));
    }

    /** Offers the best device the ids from this one on: see {@link Execution#declined}. */
    public Execution offerToDevice(int from) {
        return run(inJava.part(needsDevice ? route().firstDeviceOnly() : route().firstAndLast(),
                from, range.depth(), true));
    }

    private Route route() {
        route = route != null ? route : routing.get();
        return route;
    }

    private Execution run(Request request) {
        Execution execution = new Execution(request, session, new Control(), observer);
        execution.run();
        return execution;
    }
}
