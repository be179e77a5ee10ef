package engine;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.device.Platform;
import bc2cl.internal.device.Target;
import bc2cl.internal.engine.BuildOptions;
import bc2cl.internal.engine.Control;
import bc2cl.internal.engine.Execution;
import bc2cl.internal.engine.Fallback;
import bc2cl.internal.engine.Observer;
import bc2cl.internal.engine.Request;
import bc2cl.internal.engine.Route;
import bc2cl.internal.engine.Session;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.CallFailedException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** Hands requests straight to the engine, and notes what it reports. */
final class Runner implements Observer {
    static final Target POOL = new Place(Target.Kind.THREAD_POOL, "the pool", false);

    final Session session;
    final Target device;
    final List<String> reports = new ArrayList<>();
    private final Object kernel;

    /** The first OpenCL device, or Java. */
    record Place(Kind kind, String description, boolean mayShare) implements Target {
        @Override
        public DeviceInfo device() {
            assertNull(Platform.unavailableReason());
            return Platform.all().get(0).devices.get(0);
        }

        @Override
        public boolean sharesMemory() {
            return mayShare && device().sharesHostMemory;
        }
    }

    Runner(Object kernel, boolean sharedMemory, boolean isProfiled) {
        this.kernel = kernel;
        session = new Session(isProfiled);
        device = new Place(Target.Kind.OPENCL, "the device", sharedMemory);
    }

    Runner(Object kernel, boolean sharedMemory) {
        this(kernel, sharedMemory, false);
    }

    /** Without shared memory, where a missed copy shows. */
    Runner(Object kernel) {
        this(kernel, false);
    }

    /** Whether the referent goes away when the collector is given a few chances. */
    static boolean isCollected(Reference<?> reference) throws InterruptedException {
        for (int attempt = 0; attempt < 20 && reference.get() != null; attempt++) {
            System.gc();
            Thread.sleep(10);
        }
        return reference.get() == null;
    }

    Runner run(int size) {
        return run("run", size);
    }

    /** On the device, or not at all. */
    Runner run(String entry, int size) {
        return run(entry, NdRange.of(size), Fallback.NONE, device, POOL);
    }

    Runner run(String entry, NdRange range, Fallback fallback, Target... targets) {
        return run(entry, range, fallback, new Route(List.of(targets), List.of(), null, false));
    }

    Runner run(String entry, NdRange range, Fallback fallback, Route route) {
        Request request = new Request(new PlainBody(kernel, entry), range, 1, route, fallback,
                new BuildOptions(true, false));
        new Execution(request, session, new Control(), this).run();
        return this;
    }

    CallFailedException fault(int size) {
        return assertThrows(CallFailedException.class, () -> run(size));
    }

    DeviceException failure(int size) {
        return assertInstanceOf(DeviceException.class, fault(size).getCause());
    }

    @Override
    public void targetUsed(Target target) {
        reports.add("ran on " + target.description());
    }

    @Override
    public void deviceFailed(Target target) {
        reports.add("failed on " + target.description());
    }

    @Override
    public void localSizesLowered(NdRange range) {
        reports.add("regrouped");
    }

    @Override
    public void timed(long translatedAt, long builtAt, long gatheredAt) {
    }
}
