package bc2cl.internal.bridge;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs one kernel object on devices. Making one costs nothing and loads nothing, and dropping one
 * frees what it holds. Callers take turns, except for {@link #cancel} and {@link #currentPass}.
 *
 * <p>Whatever translates throws {@link IllegalArgumentException} for a bad system property.
 */
public final class Session {
    private static final int IDLE = -1;
    private static final int PREPARING = -2;
    /** Offsets in the control block. */
    private static final int CANCEL = 0;
    private static final int PASS = Integer.BYTES;

    private final String kernelName;
    private final Binder binder;
    private final Consumer<String> warnings;
    private Translation last;
    private boolean explicit;
    private Residence residence;
    private Hoard hoard;
    private boolean profiling;
    private Trace trace;
    /** Null unless the last execution was profiled. */
    private Journal journal;
    private long translatedAt;
    private long builtAt;
    private long preparedAt;

    private volatile int pass = IDLE;
    private volatile boolean cancelled;
    /** Shared with the launcher while it runs several passes. */
    private volatile ByteBuffer control;
    private ByteBuffer spareControl;

    /** Each warning about a translation on a device is given once, to the first session. */
    public Session(Object kernel, Consumer<String> warnings) {
        this.warnings = warnings;
        kernelName = kernel.getClass().getName();
        binder = new Binder(kernel);
    }

    /**
     * Runs the passes and waits for them. The sizes have one element for each dimension, and are
     * positive, as is the number of passes. The local size only counts if the kernel uses its
     * group, and must then divide the global size; otherwise it may be null.
     *
     * @throws KernelFault after the results so far have reached the host
     */
    public void execute(String entry, Device device, boolean sharedMemory, int[] globalSize,
            int[] localSize, int passes) throws BridgeException, KernelFault {
        cancelled = false;
        pass = PREPARING;
        try {
            trace = Trace.get();
            long startedAt = System.nanoTime();
            Binding binding = bind(entry);
            translatedAt = System.nanoTime();
            boolean shared = sharedMemory && device.sharesHostMemory;
            prepareResidence(explicit && !shared ? device : null);
            Launch launch = launch(binding, device, shared, globalSize, localSize, passes);
            if (trace != null) {
                trace(binding.translation.translator, startedAt);
            }
            if (launch.failure != null) {
                throw launch.failure;
            }
            if (launch.fault != null) {
                throw launch.fault;
            }
        } finally {
            control = null;
            pass = IDLE;
        }
    }

    private Launch launch(Binding binding, Device device, boolean shared, int[] globalSize,
            int[] localSize, int passes) throws BridgeException {
        Translator translator = binding.translation.translator;
        Launch launch = new Launch(translator);
        long launcher = translator.launcher(device, warnings);
        Arguments arguments = gather(binding);
        if (residence != null) {
            hoard.grow(residentBytes(binding));
        }
        journal = profiling || trace != null ? new Journal() : null;
        if (journal != null) {
            journal.labels = index -> translator.parameters.get(index).name;
        }
        preparedAt = System.nanoTime();
        startPasses(passes);
        Native.launch(launch, translator.handle, launcher, arguments.values, arguments.arrays,
                globalSize, localSize, passes, shared, residence != null ? residence.handle : 0,
                control, journal);
        // The launcher builds last of all, but the stages are reported in their usual order.
        translatedAt += launch.generateNanos;
        builtAt = translatedAt + launch.buildNanos;
        preparedAt += launch.generateNanos + launch.buildNanos;
        if (launch.failure == null) {
            arguments.scatter();
        }
        if (residence != null && launch.ran()) {
            residence.launched();
        }
        arguments.release();
        return launch;
    }

    private static long residentBytes(Binding binding) {
        long bytes = 0;
        for (Parameter parameter : binding.translation.translator.parameters) {
            if (Residence.suits(parameter)) {
                bytes += (long) parameter.stored.size
                        * binding.placement.elementCount(parameter.node);
            }
        }
        return bytes;
    }

    private void trace(Translator translator, long startedAt) {
        String name = kernelName + "." + translator.entry;
        trace.stage("translate", startedAt, translatedAt);
        trace.stage("build", translatedAt, builtAt);
        trace.stage("gather", builtAt, preparedAt);
        trace.stage("execute " + name, preparedAt, System.nanoTime());
        trace.commands(name, journal.events, preparedAt);
        if (!profiling) {
            journal = null;
        }
    }

    private Arguments gather(Binding binding) throws BridgeException {
        try {
            return new Arguments(binding.translation, binding.placement, residence);
        } catch (OutOfMemoryError full) {
            throw outOfMemory(full);
        }
    }

    /** A single pass cannot be cancelled, so most kernels never need a control block. */
    private void startPasses(int passes) {
        if (passes > 1) {
            if (spareControl == null) {
                spareControl = ByteBuffer.allocateDirect(2 * Integer.BYTES)
                        .order(ByteOrder.nativeOrder());
            }
            control = spareControl.putInt(CANCEL, 0).putInt(PASS, PREPARING);
            if (cancelled) {
                cancel();
            }
        }
        pass = 0;
    }

    /** The device is where arrays are to stay, or null. */
    private void prepareResidence(Device device) throws BridgeException {
        if (residence != null && residence.device != device) {
            leaveDevice();
        }
        if (residence == null && device != null) {
            residence = new Residence(device);
            hoard = new Hoard(residence);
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
            binding = binder.bind(entry);
        } catch (OutOfMemoryError full) {
            throw outOfMemory(full);
        }
        last = binding.translation;
        if (last.translator.refusal != null) {
            throw new BridgeException(BridgeException.Kind.UNTRANSLATABLE, last.translator.refusal);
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
        cancelled = true;
        ByteBuffer running = control;
        if (running != null) {
            running.putInt(CANCEL, 1);
        }
    }

    /** The pass that is running, -2 while preparing or -1 when idle. Any thread may call. */
    public int currentPass() {
        int single = pass;
        ByteBuffer running = control;
        return running != null ? running.getInt(PASS) : single;
    }

    /** In explicit mode, arrays stay on the device between executions. */
    public void setExplicit(boolean explicit) {
        this.explicit = explicit;
    }

    /** Has the next execution send this array, of any depth, if the kernel holds it. */
    public void put(Object array) {
        if (residence != null) {
            residence.put(array);
        }
    }

    /** Fetches this array, of any depth, if it is on a device. */
    public void get(Object array) throws BridgeException {
        if (residence != null) {
            residence.get(array, journal);
        }
    }

    /** Brings back all that only a device has and frees it there: call before running in Java. */
    public void leaveDevice() throws BridgeException {
        if (residence != null) {
            residence.fetchAll();
            dropResidence();
        }
    }

    /** Frees everything, without fetching, and ends explicit mode. The session stays usable. */
    public void dispose() {
        dropResidence();
        explicit = false;
        last = null;
        binder.forget();
    }

    private void dropResidence() {
        if (residence != null) {
            residence.free();
            hoard.free();
            residence = null;
        }
    }
}
