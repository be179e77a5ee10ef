package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Explicit mode: the primitive arrays of one kernel object that stay on one device.
 *
 * <p>Arrays are known by identity, so two fields may swap theirs, and another entry method or shape
 * finds them there. One that no field has held since its last launch is forgotten.
 */
final class Residence {
    final Device device;
    final long handle = Native.createResidence();
    private final Cleanup cleanup = freeWhenDropped(this, handle);
    private final Set<Resident> residents = new LinkedHashSet<>();
    private final Map<Object, Row> rows = new IdentityHashMap<>();
    /** By the path of a node: what it held at its last launch. */
    private final Map<String, Resident> holders = new HashMap<>();
    /** Those of the coming launch, and those that it may write. */
    private final List<Resident> lodged = new ArrayList<>();
    private final List<Resident> written = new ArrayList<>();
    private boolean holdersChanged;
    private long lastId;

    /** Where one Java array is. */
    private static final class Row {
        final Resident resident;
        final int index;

        Row(Resident resident, int index) {
            this.resident = resident;
            this.index = index;
        }
    }

    Residence(Device device) {
        this.device = device;
    }

    private static Cleanup freeWhenDropped(Residence owner, long handle) {
        return Cleanup.register(owner, () -> Native.destroyResidence(handle));
    }

    /** What a program has no way to put or get always travels: objects, and arrays of short. */
    static boolean suits(Parameter parameter) {
        return parameter.kind == Parameter.Kind.ELEMENTS && !parameter.holdsHandles
                && !parameter.local && parameter.stored != Primitive.SHORT;
    }

    void beginLodging() {
        lodged.clear();
        written.clear();
    }

    /** The resident for a parameter of the coming launch, with any marked rows ready to go. */
    Resident lodge(Parameter parameter, Placement placement) throws BridgeException {
        Resident resident = findOrAdmit(parameter, placement);
        if (holders.put(parameter.node.path, resident) != resident) {
            // A program that assigns a field expects the host's contents to be sent, unless it is
            // passing results on from one field to another.
            holdersChanged = true;
            BitSet settled = (BitSet) resident.ahead.clone();
            settled.flip(0, resident.rows.length);
            resident.marked.or(settled);
        }
        if (!resident.marked.isEmpty()) {
            if (resident.stale && resident.marked.cardinality() < resident.rows.length) {
                download(resident, null);
            }
            resident.gather(resident.marked);
            Native.markResident(this, handle, resident.id);
        }
        if (parameter.written) {
            written.add(resident);
        }
        lodged.add(resident);
        return resident;
    }

    private Resident findOrAdmit(Parameter parameter, Placement placement) throws BridgeException {
        Object[] arrays = placement.objects(parameter.node);
        int count = placement.count(parameter.node);
        Row first = count > 0 ? rows.get(arrays[0]) : null;
        Resident known = first != null ? first.resident : holders.get(parameter.node.path);
        if (known != null && known.holdsExactly(arrays, count)) {
            return known;
        }
        Resident resident = new Resident(++lastId, parameter, placement);
        for (int index = 0; index < count; index++) {
            Row elsewhere = rows.get(arrays[index]);
            if (elsewhere != null) {
                fetch(elsewhere.resident, elsewhere.resident.unfetched(), null);
                forget(elsewhere.resident);
            }
            rows.put(arrays[index], new Row(resident, index));
        }
        residents.add(resident);
        return resident;
    }

    /** Call once every parameter is lodged: frees what the fields have let go of. */
    void endLodging() {
        if (holdersChanged) {
            List<Resident> dropped = new ArrayList<>(residents);
            dropped.removeAll(holders.values());
            dropped.forEach(this::forget);
            holdersChanged = false;
        }
    }

    /** Only if the kernel has run; otherwise the marks stay for the next try. */
    void launched() {
        for (Resident resident : lodged) {
            resident.ahead.andNot(resident.marked);
            resident.marked.clear();
        }
        for (Resident resident : written) {
            resident.stale = true;
            resident.ahead.set(0, resident.rows.length);
        }
    }

    void put(Object array) {
        rowsOf(array).forEach((resident, chosen) -> resident.marked.or(chosen));
    }

    /** The journal may be null. */
    void get(Object array, Journal journal) throws BridgeException {
        for (Map.Entry<Resident, BitSet> chosen : rowsOf(array).entrySet()) {
            chosen.getValue().andNot(chosen.getKey().unsent());
            fetch(chosen.getKey(), chosen.getValue(), journal);
        }
    }

    /** Fetches all results that only the device has. */
    void fetchAll() throws BridgeException {
        for (Resident resident : residents) {
            fetch(resident, resident.unfetched(), null);
        }
    }

    void free() {
        cleanup.run();
    }

    private Map<Resident, BitSet> rowsOf(Object array) {
        Map<Resident, BitSet> found = new LinkedHashMap<>();
        findRows(array, found);
        return found;
    }

    private void findRows(Object array, Map<Resident, BitSet> found) {
        Row row = rows.get(array);
        if (row != null) {
            found.computeIfAbsent(row.resident, resident -> new BitSet()).set(row.index);
        } else if (array instanceof Object[]) {
            for (Object element : (Object[]) array) {
                findRows(element, found);
            }
        }
    }

    private void fetch(Resident resident, BitSet chosen, Journal journal) throws BridgeException {
        if (chosen.isEmpty()) {
            return;
        }
        if (resident.stale || resident.rows.length == 1) {
            download(resident, journal);
        }
        resident.scatter(chosen);
        resident.ahead.andNot(chosen);
    }

    private void download(Resident resident, Journal journal) throws BridgeException {
        if (journal != null) {
            journal.labels = index -> resident.name;
        }
        try {
            Native.fetchResident(this, handle, resident.id, resident.buffer, resident.count,
                    journal);
        } catch (BridgeException failure) {
            throw new BridgeException(BridgeException.Kind.DEVICE_FAILED,
                    "results cannot be fetched from the device: " + failure.getMessage(), true);
        }
        resident.stale = false;
    }

    private void forget(Resident resident) {
        Native.releaseResident(this, handle, resident.id);
        residents.remove(resident);
        holders.values().removeIf(held -> held == resident);
        for (Object row : resident.rows) {
            rows.remove(row);
        }
    }
}
