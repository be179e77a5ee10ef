package com.aparapi;

import bc2cl.internal.device.KernelLimits;
import bc2cl.internal.engine.Control;
import bc2cl.internal.engine.Session;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.range.NdRange;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.CompileFailedException;
import com.aparapi.exception.QueryFailedException;
import com.aparapi.internal.adapter.Fetch;
import com.aparapi.internal.adapter.ProfileInfos;
import com.aparapi.internal.adapter.Ranges;
import com.aparapi.internal.analysis.KernelCode;
import com.aparapi.internal.kernel.ExecutionModes;
import com.aparapi.internal.kernel.KernelRunner;
import com.aparapi.internal.kernel.ProfiledCall;
import com.aparapi.internal.kernel.Router;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Builds the requests of one kernel object, and holds its state between them. Thread-safe. */
final class KernelExecutor {
    private final Kernel kernel;
    private final ExecutionModes modes;
    private final Session session = ProfiledCall.newSession();
    /** Null while no execution is under way. */
    private volatile Control running;
    private volatile boolean cancelledWhileIdle;
    private boolean ranOnDevice;

    KernelExecutor(Kernel kernel, ExecutionModes modes) {
        this.kernel = kernel;
        this.modes = modes;
    }

    synchronized void execute(String entry, Range range, int passes) {
        Router router = Router.forKernel(kernel, modes);
        Control control = new Control();
        ProfiledCall call = new ProfiledCall(router, session, control);
        if (passes < 0) {
            throw new IllegalArgumentException("The number of passes is negative: " + passes);
        }
        NdRange sizes = Ranges.read(range);
        KernelBody body = new KernelBody(kernel, entry, range);
        Control outer = running; // an alternative algorithm may execute the kernel again
        running = control;
        cancelledWhileIdle = false;
        try {
            call.run(body, sizes, passes, () -> router.route(range.getDevice()));
        } finally {
            running = outer;
            if (call.device() != null) {
                ranOnDevice = call.device() instanceof OpenCLDevice;
            }
        }
        call.report();
        if (kernel.isAutoCleanUpArrays()) {
            cleanUpArrays();
        }
    }

    synchronized void compile(String entry, Device device) throws CompileFailedException {
        ProfiledCall call = newCompilation();
        if (build(call, entry, device) != null) {
            call.reportCompilation(device);
        }
    }

    /** One of the limits that a device reports for {@code run}; for a Java device, the default. */
    synchronized <T> T query(Device device, Function<KernelLimits, T> fact, Supplier<T> inJava)
            throws QueryFailedException {
        try {
            KernelLimits limits = build(newCompilation(), "run", device);
            return limits != null ? fact.apply(limits) : inJava.get();
        } catch (CompileFailedException e) {
            throw new QueryFailedException(e.getMessage(), e);
        }
    }

    void cancel() {
        Control control = running;
        if (control != null) {
            control.cancelLaterPasses();
        } else {
            cancelledWhileIdle = true;
        }
    }

    boolean isCancelled() {
        Control control = running;
        return control != null ? control.isCancelled() : cancelledWhileIdle;
    }

    int currentPass() {
        Control control = running;
        return control != null ? control.currentPass() : KernelRunner.PASS_ID_COMPLETED_EXECUTION;
    }

    boolean isExecuting() {
        return running != null;
    }

    synchronized void setExplicit(boolean explicit) {
        Fetch.orThrow(() -> session.setExplicit(explicit));
    }

    boolean isExplicit() {
        return session.isExplicit();
    }

    /** Outside explicit mode this takes no lock, so that it never waits for an execution. */
    void put(Object array) {
        if (isExplicit() && array != null) {
            synchronized (this) {
                Fetch.orThrow(() -> session.put(array));
            }
        }
    }

    /** Like {@link #put}, this takes no lock outside explicit mode. */
    void get(Object array) {
        if (isExplicit() && array != null) {
            synchronized (this) {
                Fetch.orThrow(() -> session.get(array));
            }
        }
    }

    synchronized List<ProfileInfo> profileInfo() {
        return isExplicit() && ranOnDevice ? ProfileInfos.of(session.profileEvents()) : null;
    }

    synchronized void cleanUpArrays() {
        if (ranOnDevice) {
            session.arrayFields().forEach(this::shrink);
        }
    }

    synchronized void dispose() {
        ranOnDevice = false;
        session.dispose();
    }

    private ProfiledCall newCompilation() {
        return new ProfiledCall(Router.forKernel(kernel, modes), session, new Control());
    }

    /** Returns null for a Java device, which needs nothing built. */
    private KernelLimits build(ProfiledCall call, String entry, Device device)
            throws CompileFailedException {
        if (device == null) {
            throw new CompileFailedException("The device is null: pass kernel.getTargetDevice()");
        }
        try {
            KernelCode.of(kernel.getClass(), entry); // throws if there is no such method
            return device instanceof OpenCLDevice
                    ? call.compile(new KernelBody(kernel, entry, null), device) : null;
        } catch (DeviceException | IllegalArgumentException | IllegalStateException e) {
            CompileFailedException failure = new CompileFailedException(e.getMessage());
            failure.initCause(e);
            throw failure;
        }
    }

    private void shrink(Field field) {
        if (Modifier.isFinal(field.getModifiers())) {
            return;
        }
        try {
            field.setAccessible(true);
            field.set(kernel, Array.newInstance(field.getType().getComponentType(), 1));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot clean up " + field, e);
        }
    }
}
