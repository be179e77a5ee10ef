package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Data that stays on a device between launches, and follows them from one device to another. A
 * subclass says which. A launch holds the monitor from {@link #lodge} until it has ended.
 */
public abstract class Keep {
    /** Null while nothing is on a device. */
    Residence residence;

    Keep() {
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
    boolean keepsRows(Parameter parameter, Placement placement, Predicate<Object> asked) {
        Object[] rows = placement.objects(parameter.node);
        int count = placement.count(parameter.node);
        for (int i = 0; i < count; i++) {
            if (!asked.test(rows[i])) {
                return false;
            }
        }
        return count > 0;
    }

    /** Hears of a launch's residents, before any of their pieces are sent. */
    void review(List<Parameter> staying) throws BridgeException {
    }

    /**
     * Readies the parameters that are to stay on the device, and brings home the data of all
     * others; of all, if the device is null. The predicate tells which of the named arrays the
     * caller has asked for. Returns null if none stays.
     */
    final synchronized Residence lodge(Binding binding, Device device, Predicate<Object> asked)
            throws BridgeException {
        Ownership owned = device != null ? new Ownership(binding.placement, asked) : null;
        List<Parameter> staying =
                owned != null ? staying(binding, owned, asked) : Collections.emptyList();
        if (!staying.isEmpty() && (residence == null || residence.device != device)) {
            leaveDevice();
            open(device);
        }
        if (residence == null) {
            return null;
        }
        residence.beginLodging(binding.placement.shape);
        for (Parameter parameter : binding.translation.translator.parameters) {
            if (staying.contains(parameter)) {
                residence.lodge(parameter, binding.placement).roots
                        .addAll(owned.roots(parameter.node));
            } else if (holdsData(parameter)) {
                residence.evict(parameter, binding.placement);
            }
        }
        review(staying);
        residence.endLodging();
        return staying.isEmpty() ? null : residence;
    }

    private List<Parameter> staying(Binding binding, Ownership owned, Predicate<Object> asked) {
        List<Parameter> staying = new ArrayList<>();
        for (Parameter parameter : binding.translation.translator.parameters) {
            boolean isRows = parameter.kind == Parameter.Kind.ELEMENTS;
            if (holdsData(parameter) && !parameter.travels() && (owned.includes(parameter.node)
                    || isRows && keepsRows(parameter, binding.placement, asked))) {
                staying.add(parameter);
            }
        }
        return staying;
    }

    /** Brings home the data that a launch uses. */
    final void sendHome(Binding binding) throws BridgeException {
        lodge(binding, null, none -> false);
    }

    /** Has the next launch that uses this array, of any depth, send it. */
    public synchronized void put(Object array) throws BridgeException {
        if (residence != null) {
            residence.put(array);
        }
    }

    /** Fetches this array, of any depth, if it is on a device. The journal may be null. */
    synchronized void get(Object array, Journal journal) throws BridgeException {
        if (residence != null) {
            residence.get(array, journal);
        }
    }

    /** Brings back all that only a device has and frees it there: call before running in Java. */
    public synchronized void leaveDevice() throws BridgeException {
        if (residence != null) {
            residence.fetchAll();
            close();
        }
    }

    void open(Device device) {
        residence = new Residence(device, this::isNamed);
    }

    /** Frees everything, without fetching. */
    synchronized void close() {
        if (residence != null) {
            residence.free();
            residence = null;
        }
    }

    /** References always travel. */
    private static boolean holdsData(Parameter parameter) {
        return !parameter.holdsHandles && !parameter.local
                && (parameter.kind == Parameter.Kind.ELEMENTS
                        || parameter.kind == Parameter.Kind.COLUMN
                        || parameter.kind == Parameter.Kind.FIELD);
    }
}
