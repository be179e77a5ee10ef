package bc2cl.internal.residency;

import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.device.Target;
import bc2cl.internal.fields.DirectMemory;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.translation.Parameter;
import bc2cl.internal.translation.TranslatedInstance;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Decides which parameters of a launch are resident, by the policy of a subclass, and moves their
 * data when launches change device. An array is <i>named</i> if the program has asked for it to be
 * resident. Where threads share this, a launch locks it from {@link #prepare} until it has ended.
 */
public abstract class Residency {
    /** Null while nothing is on a device. */
    ResidentBuffers buffers;

    Residency() {}

    /** The one-dimensional arrays, of primitives or of objects, in an array of any depth. */
    public static List<Object> rowsOf(Object array) {
        List<Object> rows = new ArrayList<>();
        addRows(array, rows);
        return rows;
    }

    private static void addRows(Object array, List<Object> rows) {
        if (array instanceof Object[] && array.getClass().getComponentType().isArray()) {
            for (Object element : (Object[]) array) {
                addRows(element, rows);
            }
        } else if (array != null) {
            rows.add(array);
        }
    }

    abstract boolean isNamed(Object row);

    /** Whether a parameter that holds the elements of primitive arrays is resident. */
    boolean areRowsResident(Parameter parameter, ObjectTable table, Predicate<Object> isRequested) {
        Object[] rows = table.objects(parameter.node);
        int count = table.count(parameter.node);
        ResidentBuffer known = count > 1 && buffers != null ? buffers.find(parameter, table) : null;
        if (known != null && known.requester == isRequested) {
            return true;
        }
        for (int i = 0; i < count; i++) {
            if (!isRequested.test(rows[i])
                    || rows[i] instanceof DirectMemory && !parameter.node.single) {
                return false;
            }
        }
        if (known != null) {
            known.requester = isRequested;
        }
        return count > 0;
    }

    /** Called when a launch's resident parameters have buffers, before anything is gathered. */
    void beforeUpload(List<Parameter> resident) throws DeviceException {}

    /**
     * Gives a launch's resident parameters their buffers, and evicts the data of its others. The
     * predicate tells which of the named arrays this call has asked for. Returns null if no
     * parameter is resident.
     */
    public final synchronized ResidentBuffers prepare(TranslatedInstance instance, Target target,
            Predicate<Object> isRequested) throws DeviceException {
        ObjectTable table = instance.table;
        NamedPools pools = NamedPools.of(table, isRequested);
        List<Parameter> resident = residentParameters(instance, target, pools, isRequested);
        if (resident.isEmpty()) {
            evict(instance);
            return null;
        }
        if (buffers == null || buffers.device != target.device()) {
            leaveDevice();
            buffers = open(target.device());
        }
        List<Parameter> parameters = instance.translation.translator.parameters;
        buffers.beginLaunch(table.shape, parameters);
        int next = 0;
        for (Parameter parameter : parameters) {
            if (next < resident.size() && resident.get(next) == parameter) {
                pools.addRoots(parameter.node, buffers.assign(parameter, table).roots);
                next++;
            } else if (holdsPrimitives(parameter)) {
                buffers.evict(parameter, table);
            }
        }
        beforeUpload(resident);
        buffers.prepareUploads();
        return buffers;
    }

    /** A device that shares memory uses a single array in place, which no copy could beat. */
    private List<Parameter> residentParameters(TranslatedInstance instance, Target target,
            NamedPools pools, Predicate<Object> isRequested) {
        int fewest = target.sharesMemory() ? 2 : 0;
        List<Parameter> resident = new ArrayList<>();
        for (Parameter parameter : instance.translation.translator.parameters) {
            if (!holdsPrimitives(parameter) || instance.table.count(parameter.node) < fewest) {
                continue;
            }
            boolean isRows = parameter.kind == ParameterKind.ELEMENTS;
            if (pools.includes(parameter.node) && !parameter.isNeverResident()
                    || isRows && areRowsResident(parameter, instance.table, isRequested)) {
                resident.add(parameter);
            }
        }
        return resident;
    }

    /** Evicts all data that a launch of this instance uses. */
    public final synchronized void evict(TranslatedInstance instance) throws DeviceException {
        for (Parameter parameter : instance.translation.translator.parameters) {
            if (buffers != null && holdsPrimitives(parameter)) {
                buffers.evict(parameter, instance.table);
            }
        }
    }

    /** Has the next launch that uses these rows upload them. */
    public synchronized void putRows(List<Object> rows) throws DeviceException {
        if (buffers != null) {
            buffers.put(rows);
        }
    }

    /** Whether any data is resident just now. */
    public final synchronized boolean isOnDevice() {
        return buffers != null && buffers.holdData();
    }

    /** Evicts everything, as is needed before the body runs in Java. */
    public synchronized void leaveDevice() throws DeviceException {
        if (buffers != null) {
            buffers.backlog.await();
            for (ResidentBuffer buffer : buffers.all()) {
                buffer.writeBackDirty();
            }
            close();
        }
    }

    abstract ResidentBuffers open(DeviceInfo device);

    /** Frees every buffer without writing it back. */
    synchronized void close() {
        if (buffers != null) {
            buffers.all().forEach(ResidentBuffer::free);
            buffers.backlog.free();
            buffers = null;
        }
    }

    /** Only the program's primitive data is ever resident. Handles are uploaded by each launch. */
    private static boolean holdsPrimitives(Parameter parameter) {
        return !parameter.holdsHandles && !parameter.local
                && (parameter.kind == ParameterKind.ELEMENTS
                        || parameter.kind == ParameterKind.COLUMN
                        || parameter.kind == ParameterKind.FIELD);
    }
}
