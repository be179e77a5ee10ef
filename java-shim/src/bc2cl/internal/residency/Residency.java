package bc2cl.internal.residency;

import bc2cl.internal.device.CommandLog;
import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.translation.Parameter;
import bc2cl.internal.translation.TranslatedInstance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Data that stays on a device between launches, and follows them from one device to another. A
 * subclass says which. A launch holds the monitor from {@link #prepare} until it has ended.
 */
public abstract class Residency {
    /** Null while nothing is on a device. */
    ResidentBuffers residents;

    Residency() {
    }

    private static boolean hasRows(Object array) {
        return array instanceof Object[] && array.getClass().getComponentType().isArray();
    }

    /** The arrays of primitives or of objects in an array of any depth. */
    public static List<Object> rowsOf(Object array) {
        List<Object> rows = new ArrayList<>();
        eachRow(array, rows::add);
        return rows;
    }

    private static void eachRow(Object array, Consumer<Object> visitor) {
        if (hasRows(array)) {
            for (Object row : (Object[]) array) {
                eachRow(row, visitor);
            }
        } else if (array != null) {
            visitor.accept(array);
        }
    }

    /** Whether the program has asked for this array, of primitives or of objects, to stay. */
    abstract boolean isNamed(Object array);

    /** Whether the primitive arrays of a parameter stay. */
    boolean keepsRows(Parameter parameter, ObjectTable table, Predicate<Object> asked) {
        Object[] rows = table.objects(parameter.node);
        int count = table.count(parameter.node);
        for (int i = 0; i < count; i++) {
            if (!asked.test(rows[i])) {
                return false;
            }
        }
        return count > 0;
    }

    /** Hears of a launch's residents, before any of their pieces are sent. */
    void review(List<Parameter> staying) throws DeviceException {
    }

    /**
     * Readies the parameters that are to stay on the device, and brings home the data of all
     * others; of all, if the device is null. The predicate tells which of the named arrays the
     * caller has asked for. Returns null if none stays.
     */
    public final synchronized ResidentBuffers prepare(TranslatedInstance instance,
            DeviceInfo device, Predicate<Object> asked) throws DeviceException {
        NamedPools owned = device != null ? new NamedPools(instance.table, asked) : null;
        List<Parameter> staying =
                owned != null ? staying(instance, owned, asked) : Collections.emptyList();
        if (!staying.isEmpty() && (residents == null || residents.device != device)) {
            leaveDevice();
            open(device);
        }
        if (residents == null) {
            return null;
        }
        residents.beginLaunch(instance.table.shape);
        for (Parameter parameter : instance.translation.translator.parameters) {
            if (staying.contains(parameter)) {
                residents.assign(parameter, instance.table).roots
                        .addAll(owned.roots(parameter.node));
            } else if (holdsData(parameter)) {
                residents.evict(parameter, instance.table);
            }
        }
        review(staying);
        residents.gatherUploads();
        return staying.isEmpty() ? null : residents;
    }

    private List<Parameter> staying(TranslatedInstance instance, NamedPools owned,
            Predicate<Object> asked) {
        List<Parameter> staying = new ArrayList<>();
        for (Parameter parameter : instance.translation.translator.parameters) {
            boolean isRows = parameter.kind == ParameterKind.ELEMENTS;
            if (holdsData(parameter) && !parameter.isNeverResident()
                    && (owned.includes(parameter.node)
                    || isRows && keepsRows(parameter, instance.table, asked))) {
                staying.add(parameter);
            }
        }
        return staying;
    }

    /** Brings home the data that a launch uses. */
    public final void evict(TranslatedInstance instance) throws DeviceException {
        prepare(instance, null, none -> false);
    }

    /** Has the next launch that uses this array, of any depth, send it. */
    public synchronized void put(Object array) throws DeviceException {
        if (residents != null) {
            residents.put(array);
        }
    }

    /** Fetches this array, of any depth, if it is on a device. The journal may be null. */
    synchronized void get(Object array, CommandLog commands) throws DeviceException {
        if (residents != null) {
            residents.get(array, commands);
        }
    }

    /** Brings back all that only a device has and frees it there: call before running in Java. */
    public synchronized void leaveDevice() throws DeviceException {
        if (residents != null) {
            residents.fetchAll();
            close();
        }
    }

    void open(DeviceInfo device) {
        residents = new ResidentBuffers(device, this::isNamed);
    }

    /** Frees everything, without fetching. */
    synchronized void close() {
        if (residents != null) {
            residents.free();
            residents = null;
        }
    }

    /** References always travel. */
    private static boolean holdsData(Parameter parameter) {
        return !parameter.holdsHandles && !parameter.local
                && (parameter.kind == ParameterKind.ELEMENTS
                        || parameter.kind == ParameterKind.COLUMN
                        || parameter.kind == ParameterKind.FIELD);
    }
}
