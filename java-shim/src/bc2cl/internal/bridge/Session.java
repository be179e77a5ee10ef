package bc2cl.internal.bridge;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs one kernel object on devices. Making one costs nothing and loads nothing, and dropping one
 * frees what it holds. Callers take turns, except where a method says otherwise.
 *
 * <p>Whatever translates throws {@link IllegalArgumentException} for a bad system property.
 */
public final class Session {
    private final Object kernel;
    private final Control control = new Control();
    private final Binder binder;
    private final Consumer<String> warnings;
    private Translation last;
    private boolean needsDevice;
    private boolean explicit;
    /** Null until the first time in explicit mode. */
    private ExplicitKeep keep;
    private boolean profiling;
    private Trace trace;
    /** Null unless the last execution was profiled. */
    private Journal journal;
    private long translatedAt;
    private long builtAt;
    private long preparedAt;

    /** Each warning about a translation on a device is given once, to the first session. */
    public Session(Object kernel, Consumer<String> warnings) {
        this.warnings = warnings;
        this.kernel = kernel;
        binder = new Binder(kernel);
    }

    /**
     * Runs the passes and waits for them.
     *
     * @throws KernelFault after the results so far have reached the host
     */
    public void execute(Call call) throws BridgeException, KernelFault {
        control.prepare();
        try {
            trace = Trace.get();
            long startedAt = System.nanoTime();
            binder.setRange(call.globalSize);
            Binding binding = bind(call.entry);
            translatedAt = System.nanoTime();
            Launch launch = explicit ? launchExplicit(call, binding) : launchScoped(call, binding);
            if (trace != null) {
                trace(binding.translation.translator, startedAt);
            }
            if (launch.failure != null) {
                throw launch.failure;
            }
            if (launch.fault != null) {
                throw launch.fault;
            }
        } catch (OutOfMemoryError full) {
            if (control.hasStarted()) {
                throw full;
            }
            throw outOfMemory(full);
        } finally {
            control.end();
        }
    }

    private Launch launchExplicit(Call call, Binding binding) throws BridgeException {
        if (call.scoped != null) {
            call.scoped.sendHome(binding);
        }
        Target target = call.targets.get(0);
        if (target.shared) {
            keep.leaveDevice();
            return launch(call, binding, null);
        }
        return launch(call, binding, keep.lodge(binding, target.device, keep::isNamed));
    }

    /** Arrays that a device has no room to keep may still pass through it. */
    private Launch launchScoped(Call call, Binding binding) throws BridgeException {
        leaveDevice();
        if (call.scoped == null) {
            return launch(call, binding, null);
        }
        Target target = call.targets.get(0);
        synchronized (call.scoped) {
            Residence residence =
                    call.scoped.lodge(binding, target.shared ? null : target.device, call.names);
            if (residence != null) {
                Launch launch = launch(call, binding, residence);
                if (launch.ran()
                        || launch.failure.kind() != BridgeException.Kind.UNSUITABLE_INPUT) {
                    return launch;
                }
                call.scoped.sendHome(binding);
            }
        }
        return launch(call, binding, null);
    }

    private Launch launch(Call call, Binding binding, Residence residence)
            throws BridgeException {
        Translator translator = binding.translation.translator;
        Launch launch = new Launch(kernel, translator, call.targets.get(0), warnings);
        journal = profiling || trace != null ? new Journal() : null;
        if (journal != null) {
            journal.labels = index -> translator.parameters.get(index).name;
        }
        Arguments arguments;
        try (SharedAtomics atomics = new SharedAtomics(binding, residence);
                DirectArguments direct = new DirectArguments(binding.placement)) {
            if (!atomics.beforeGathering(control)) {
                return launch;
            }
            arguments = new Arguments(binding, residence, direct);
            preparedAt = System.nanoTime();
            control.start(call);
            if (isShared(call, residence)) {
                launch = split(call, binding.translation, arguments);
            } else {
                launch.journal = journal;
                launch.run(call, arguments, control);
            }
            if (residence != null && launch.ran()) {
                residence.launched(launch.uploaded());
            }
            if (launch.failure == null) {
                atomics.beforeScattering();
                arguments.scatter();
            }
        }
        if (launch.failure == null) {
            arguments.print(); // which runs the program's code, and so holds no turn
            launch.failure = launch.fault == null ? arguments.conflict() : null;
        }
        // The launcher builds last of all, but the stages are reported in their usual order.
        translatedAt += launch.generateNanos;
        builtAt = translatedAt + launch.buildNanos;
        preparedAt += launch.generateNanos + launch.buildNanos;
        arguments.release();
        return launch;
    }

    private boolean isShared(Call call, Residence residence) {
        if (call.targets.size() > 1 && (call.passes > 1 || residence != null)) {
            warn(call, "runs on one device, since "
                    + (call.passes > 1 ? "it has several passes" : "its data stays there"));
            return false;
        }
        return call.targets.size() > 1;
    }

    /** Only the first device's commands are profiled, since each has a clock of its own. */
    private Launch split(Call call, Translation translation, Arguments arguments) {
        return new Split(call, translation, arguments, control, index -> {
            Launch part =
                    new Launch(kernel, translation.translator, call.targets.get(index), warnings);
            part.journal = index == 0 ? journal : null;
            return part;
        }, predicate -> warn(call, predicate)).run();
    }

    private void warn(Call call, String predicate) {
        warnings.accept(Wrapper.nameOf(kernel, call.entry) + " " + predicate);
    }

    private void trace(Translator translator, long startedAt) {
        String name = Wrapper.nameOf(kernel, translator.entry);
        trace.stage("translate", startedAt, translatedAt);
        trace.stage("build", translatedAt, builtAt);
        trace.stage("gather", builtAt, preparedAt);
        trace.stage("execute " + name, preparedAt, System.nanoTime());
        trace.commands(name, journal.events, preparedAt);
        if (!profiling) {
            journal = null;
        }
    }

    private Binding bind(String entry) throws BridgeException {
        if (Platform.unavailableReason() != null) {
            throw new BridgeException(BridgeException.Kind.DEVICE_FAILED,
                    Platform.unavailableReason());
        }
        Cleanup.collect();
        Binding binding;
        try {
            binding = binder.bind(entry, needsDevice);
        } catch (OutOfMemoryError full) {
            throw outOfMemory(full);
        }
        last = binding.translation;
        if (last.translator.refusal != null) {
            throw last.translator.refusalAsException();
        }
        return binding;
    }

    private static BridgeException outOfMemory(OutOfMemoryError full) {
        return new BridgeException(BridgeException.Kind.UNSUITABLE_INPUT,
                "there is too little memory to prepare the kernel: " + full.getMessage());
    }

    /** Translates and builds, and runs nothing. Cheap when repeated. */
    public KernelLimits compile(String entry, Device device) throws BridgeException {
        Binding binding = bind(entry);
        Translator translator = binding.translation.translator;
        long localBufferBytes = 0;
        for (Parameter parameter : translator.parameters) {
            if (parameter.local) {
                localBufferBytes += parameter.stored.size * Arguments.scalarOrCount(parameter,
                        translator.parameters, binding.placement);
            }
        }
        long launcher = translator.launcher(device, warnings);
        return new KernelLimits(Native.buildLauncher(translator, launcher), localBufferBytes);
    }

    /** Whether the kernel looks at local or group ids or sizes, barriers or local memory. */
    public boolean usesGroup(String entry) throws BridgeException {
        return bind(entry).translation.translator.usesGroup;
    }

    /** The OpenCL C that a typical launch runs. */
    public String source(String entry) throws BridgeException {
        Translator translator = bind(entry).translation.translator;
        return Native.typicalSource(translator, translator.handle);
    }

    /** The fields, of the kernel object or static, with one-dimensional arrays last used. */
    public List<Field> arrayFields() {
        List<Field> fields = new ArrayList<>();
        if (last != null) {
            for (Shape.Edge edge : last.translator.shape.edges) {
                Class<?> element = edge.source.number > Shape.KERNEL ? null
                        : edge.field.field.getType().getComponentType();
                if (element != null && !element.isArray()) {
                    fields.add(edge.field.field);
                }
            }
        }
        return fields;
    }

    /** The time, as {@link System#nanoTime}, at which the last execution had its translation. */
    public long translatedAt() {
        return translatedAt;
    }

    /** Likewise, when its program was built. */
    public long builtAt() {
        return builtAt;
    }

    /** Likewise, when its data had been gathered; never before {@link #builtAt}. */
    public long preparedAt() {
        return preparedAt;
    }

    /** Says that the caller cannot run the kernel in Java instead. */
    public void setNeedsDevice(boolean needsDevice) {
        this.needsDevice = needsDevice;
    }

    /** Makes later executions record {@link #profileEvents}. */
    public void setProfiling(boolean profiling) {
        this.profiling = profiling;
    }

    /** The commands of the last execution, and of each {@link #get} since. */
    public List<ProfileEvent> profileEvents() {
        return journal != null ? new ArrayList<>(journal.events) : Collections.emptyList();
    }

    /** Ends a running execution after its current pass. Any thread may call. */
    public void cancel() {
        control.cancel(Control.LATER_PASSES);
    }

    /** Ends a running execution as soon as its call allows. Any thread may call. */
    public void stop() {
        control.cancel(Control.AT_ONCE);
    }

    /** The pass that is running, -2 while preparing or -1 when idle. Any thread may call. */
    public int currentPass() {
        return control.currentPass();
    }

    /** In explicit mode, arrays stay on the device between executions. */
    public void setExplicit(boolean explicit) {
        this.explicit = explicit;
        if (explicit && keep == null) {
            keep = new ExplicitKeep();
        }
    }

    /** Has the next execution send this array, of any depth, if the kernel holds it. */
    public void put(Object array) throws BridgeException {
        if (keep != null) {
            keep.put(array);
        }
    }

    /** Fetches this array, of any depth, if it is on a device. */
    public void get(Object array) throws BridgeException {
        if (keep != null) {
            keep.get(array, journal);
        }
    }

    /** Brings back all that only a device has and frees it there: call before running in Java. */
    public void leaveDevice() throws BridgeException {
        if (keep != null) {
            keep.leaveDevice();
        }
    }

    /** Frees everything, without fetching, and ends explicit mode. The session stays usable. */
    public void dispose() {
        if (keep != null) {
            keep.close();
        }
        keep = null;
        explicit = false;
        last = null;
        binder.forget();
    }
}
