package bc2cl.internal.residency;

import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.translation.Parameter;
import bc2cl.internal.translation.TranslatedInstance;
import java.util.ArrayList;
import java.util.Collections;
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
        for (int i = 0; i < count; i++) {
            if (!isRequested.test(rows[i])) {
                return false;
            }
        }
        return count > 0;
    }

    /** Called when a launch's resident parameters have buffers, before anything is gathered. */
    void beforeUpload(List<Parameter> resident) throws DeviceException {}

    /**
     * Gives a launch's resident parameters their buffers, and evicts the data of its others. With a
     * null device none is resident. The predicate tells which of the named arrays this call has
     * asked for. Returns null if no parameter is resident.
     */
    public final synchronized ResidentBuffers prepare(TranslatedInstance instance,
            DeviceInfo device, Predicate<Object> isRequested) throws DeviceException {
        NamedPools pools = device != null ? new NamedPools(instance.table, isRequested) : null;
        List<Parameter> resident = device == null ? Collections.emptyList()
                : residentParameters(instance, pools, isRequested);
        if (!resident.isEmpty() && (buffers == null || buffers.device != device)) {
            leaveDevice();
            buffers = open(device);
        }
        if (buffers == null) {
            return null;
        }
        buffers.beginLaunch(instance.table.shape);
        for (Parameter parameter : instance.translation.translator.parameters) {
            if (resident.contains(parameter)) {
                buffers.assign(parameter, instance.table).roots.addAll(pools.roots(parameter.node));
            } else if (holdsPrimitives(parameter)) {
                buffers.evict(parameter, instance.table);
            }
        }
        beforeUpload(resident);
        buffers.prepareUploads();
        return resident.isEmpty() ? null : buffers;
    }

    private List<Parameter> residentParameters(TranslatedInstance instance, NamedPools pools,
            Predicate<Object> isRequested) {
        List<Parameter> resident = new ArrayList<>();
        for (Parameter parameter : instance.translation.translator.parameters) {
            boolean isRows = parameter.kind == ParameterKind.ELEMENTS;
            if (holdsPrimitives(parameter) && !parameter.isNeverResident()
                    && (pools.includes(parameter.node)
                            || isRows && areRowsResident(parameter, instance.table, isRequested))) {
                resident.add(parameter);
            }
        }
        return resident;
    }

    /** Evicts all data that a launch of this instance uses. */
    public final void evict(TranslatedInstance instance) throws DeviceException {
        prepare(instance, null, none -> false);
    }

    /** Has the next launch that uses this array, of any depth, upload it. */
    public synchronized void put(Object array) throws DeviceException {
        if (buffers != null) {
            buffers.put(rowsOf(array));
        }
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
