package bc2cl.internal.engine;

import bc2cl.internal.context.Context;
import bc2cl.internal.device.CommandLog;
import bc2cl.internal.device.Target;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.marshal.Arguments;
import bc2cl.internal.marshal.Claim;
import bc2cl.internal.marshal.DirectArguments;
import bc2cl.internal.marshal.HeapSizes;
import bc2cl.internal.marshal.SharedAtomics;
import bc2cl.internal.range.ItemSet;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.range.WorkItemFault;
import bc2cl.internal.residency.ExplicitResidency;
import bc2cl.internal.residency.ResidentBuffers;
import bc2cl.internal.translation.Room;
import bc2cl.internal.translation.TranslatedInstance;
import bc2cl.internal.translation.Translation;
import bc2cl.internal.translation.Translator;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;

/**
 * One attempt at a request on an OpenCL device, or on several that share its range: translate, find
 * the resident buffers, gather, launch, scatter. Retrying is left to {@link Execution}.
 */
final class DeviceCall {
    final Body body;
    final NdRange range;
    final List<Target> targets;
    final Control control;
    /** The passes from the first up to but not including this one are to run. */
    final int firstPass;
    final int passes;
    /** Whether work-items that take a side exit can run in the JVM. */
    final boolean mayUseJava;
    /** Whether the device declines the call, as a tentative request allows. */
    boolean mayDecline;
    /** The work-items that are to run, or null for all. */
    final ItemSet items;
    final Room room;
    // These are set as the call proceeds, before any launch.
    /** Null unless the kernel has a shared heap. */
    HeapSizes heap;
    Translation translation;
    TranslatedInstance instance;
    Arguments arguments;
    /** Whether {@link Control#stop} must be able to end a long pass. */
    boolean isStoppable;
    /** Null unless the call can be cancelled. */
    ByteBuffer controlBlock;
    /** Null unless the call is profiled or traced. */
    CommandLog commands;
    /** The native backlog that the launch may join, or 0. */
    long backlog;
    /** Whether the call tried to keep a scope's arrays on the device. */
    boolean keptScopedArrays;
    /** See {@link Launch#nextPass} and {@link Launch#exits}. */
    int nextPass;
    Exits exits;
    /** What a work-item threw on the device, or null. */
    WorkItemFault fault;
    /** Of unseeded random numbers, for the work-items that run again; null if there are none. */
    Long seed;

    private final Request request;
    private final Session session;
    private Trace trace;
    private boolean hasLaunched;
    private long translatedAt;
    private long builtAt;
    private long gatheredAt;

    DeviceCall(Request request, NdRange range, int firstPass, List<Target> targets, Session session,
            Control control, Room room) {
        this(request, range, targets, session, control, firstPass,
                control.isCancelled() ? firstPass + 1 : request.passes, null, room);
        mayDecline = request.isTentative;
    }

    private DeviceCall(Request request, NdRange range, List<Target> targets, Session session,
            Control control, int firstPass, int passes, ItemSet items, Room room) {
        this.request = request;
        this.range = range;
        this.targets = targets;
        this.session = session;
        this.control = control;
        this.firstPass = firstPass;
        this.passes = passes;
        this.items = items;
        this.room = room;
        body = request.body;
        nextPass = passes;
        mayUseJava = request.route.endsInJava();
    }

    /** A call of one pass for some work-items, with the same random numbers as this one. */
    DeviceCall again(int pass, ItemSet some, Room newRoom, HeapSizes newHeap) {
        DeviceCall next = new DeviceCall(request, range, Collections.singletonList(targets.get(0)),
                session, control, pass, pass + 1, some.size() < range.itemCount() ? some : null,
                newRoom);
        next.heap = newHeap;
        next.seed = seed;
        return next;
    }

    long itemCount() {
        return items != null ? items.size() : range.itemCount();
    }

    /** Unless {@code keepsArrays}, the arrays of the context's scopes leave the device first. */
    void run(Context context, boolean keepsArrays) throws DeviceException {
        if (control.isStopped()) {
            return;
        }
        isStoppable = !context.enclosingTasks.isEmpty();
        try {
            trace = Trace.get();
            long startedAt = System.nanoTime();
            translate();
            DeviceException failure = launchWithFittingHeap(context, keepsArrays);
            if (trace != null) {
                writeTrace(startedAt);
            }
            if (failure != null) {
                throw failure;
            }
        } catch (OutOfMemoryError full) {
            if (hasLaunched) {
                throw full;
            }
            throw DeviceException.whilePreparing(full);
        }
    }

    /** Call after {@link #run} has returned. */
    void reportTimes(Observer observer) {
        if (hasLaunched && fault == null) {
            observer.timed(translatedAt, builtAt, gatheredAt);
        }
    }

    /** Whether the body is known to look at local or group ids, barriers or local memory. */
    boolean usesGroup() {
        return translation != null && translation.translator.usesGroup;
    }

    /** Logs a warning that starts with the body's name, once for its class. */
    void warn(String predicate) {
        body.warn(body.name() + " " + predicate);
    }

    private void translate() throws DeviceException {
        boolean hasDouble = true;
        for (Target target : targets) {
            hasDouble &= target.device().hasDouble;
        }
        instance = room != Room.USUAL ? session.translateWithRoom(body, room, hasDouble)
                : session.translate(body, range, request.fallback == Fallback.NONE, hasDouble);
        translation = instance.translation;
        if (items != null && translation.translator.exits.isEmpty()) {
            throw new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT,
                    "a kernel without exits cannot skip the work-items that have finished");
        }
        if (mayDecline && !translation.translator.isExact) {
            throw new DeviceException(DeviceException.Kind.INEXACT, "its bits may not be Java's");
        }
        if (request.fallback != Fallback.NONE && !translation.translator.exits.isEmpty()) {
            ExitHistory.of(translation).check();
        }
        request.buildOptions.apply(body, translation.translator);
        if (usesGroup()) {
            range.requireGroups();
        }
        translatedAt = System.nanoTime();
    }

    /** The shared heap shrinks until the JVM has the memory for it. */
    private DeviceException launchWithFittingHeap(Context context, boolean keepsArrays)
            throws DeviceException {
        while (true) {
            try {
                return session.isExplicit() ? launchExplicit(context)
                        : launchScoped(context, keepsArrays);
            } catch (OutOfMemoryError full) {
                arguments = null;
                heap = heap != null && !hasLaunched ? heap.halved() : null;
                if (heap == null) {
                    throw full;
                }
            }
        }
    }

    private DeviceException launchExplicit(Context context) throws DeviceException {
        if (context.residency != null) {
            context.residency.evict(instance);
            context.residency.awaitQueuedCalls();
        }
        ExplicitResidency residency = session.explicitResidency();
        Target target = targets.get(0);
        if (target.sharesMemory()) {
            residency.leaveDevice();
            return launch(null);
        }
        return launch(residency.prepare(instance, target, residency::isNamed));
    }

    private DeviceException launchScoped(Context context, boolean keepsArrays)
            throws DeviceException {
        session.leaveDevice();
        if (context.residency == null) {
            return launch(null);
        } else if (!keepsArrays) {
            context.residency.evict(instance);
        }
        synchronized (context.residency) {
            ResidentBuffers residents = keepsArrays
                    ? context.residency.prepare(instance, targets.get(0), context.arrays) : null;
            keptScopedArrays = residents != null;
            if (keptScopedArrays) {
                return launch(residents);
            }
        }
        context.residency.awaitQueuedCalls();
        return launch(null);
    }

    /** Returns the failure, or null. The resident buffers may be null. */
    private DeviceException launch(ResidentBuffers residents) throws DeviceException {
        commands = session.beginCommands(trace != null);
        if (commands != null) {
            // The log outlasts the call, so the lambda must not capture this object and its arrays.
            Translator translator = translation.translator;
            commands.setLabels(index -> translator.parameters.get(index).name);
        }
        backlog = residents != null ? residents.backlogHandle() : 0;
        Launch launch;
        try (SharedAtomics atomics = new SharedAtomics(instance, residents);
                DirectArguments direct = new DirectArguments(instance.table)) {
            if (!atomics.beforeGathering(control::isStopped)) {
                return null;
            }
            gather(residents, direct);
            gatheredAt = System.nanoTime();
            launch = launchOnTargets(residents != null);
            if (residents != null && launch.ran()) {
                residents.launched(launch.failure == null);
            }
            if (launch.failure == null) {
                atomics.beforeScattering();
                arguments.scatter();
            }
        }
        fault = launch.fault;
        nextPass = launch.nextPass;
        exits = launch.exits;
        DeviceException failure = launch.failure;
        if (failure == null) {
            if (heap != null) {
                heap.recordDemand((double) itemCount() * (nextPass - firstPass));
            }
            arguments.print(); // outside the atomics lock, since it runs the program's code
            failure = fault == null ? arguments.conflict() : null;
        }
        // The launcher builds last of all, but the stages are reported in their usual order.
        translatedAt += launch.generateNanos;
        builtAt = translatedAt + launch.buildNanos;
        gatheredAt += launch.generateNanos + launch.buildNanos;
        arguments.release();
        arguments = null; // work-items that run again need the memory of its heap
        return failure;
    }

    private void gather(ResidentBuffers residents, DirectArguments direct) throws DeviceException {
        if (heap == null || !heap.suits(translation)) {
            heap = HeapSizes.forCall(translation, (double) itemCount() * (passes - firstPass));
        }
        // A claim is for the whole range, of which Java or an earlier launch may have run a part.
        boolean isWhole = request.first == 0 && items == null;
        arguments = new Arguments(instance, residents,
                isWhole ? body::claimOn : array -> Claim.NONE, direct, heap);
        if (seed != null) {
            arguments.reseed(seed);
        } else if (!translation.translator.exits.isEmpty()) {
            seed = arguments.seed();
        }
    }

    private Launch launchOnTargets(boolean hasResidents) {
        boolean isSplit = targets.size() > 1 && passes == 1 && !hasResidents;
        if (targets.size() > 1 && !isSplit) {
            warn("runs on one device, since "
                    + (passes > 1 ? "it has several passes" : "its data stays there"));
        }
        Launch whole = isSplit ? null : new Launch(this, 0, request.first, range.depth());
        controlBlock = passes > 1 || isStoppable ? session.controlBlock() : null;
        control.beginLaunch(controlBlock, firstPass);
        hasLaunched = true;
        try {
            return isSplit ? new Split(this).run() : whole.run();
        } finally {
            control.endLaunch();
        }
    }

    private void writeTrace(long startedAt) {
        if (hasLaunched) {
            trace.stage("translate", startedAt, translatedAt);
            trace.stage("build", translatedAt, builtAt);
            trace.stage("gather", builtAt, gatheredAt);
            trace.stage("execute " + body.name(), gatheredAt, System.nanoTime());
            trace.commands(body.name(), commands.events(), gatheredAt);
        }
    }
}
