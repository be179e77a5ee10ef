package bc2cl.internal.residency;

import bc2cl.internal.device.CommandLog;
import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.fields.HostField;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Native;
import bc2cl.internal.shape.IdentityQueue;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.translation.Parameter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The buffers that stay on one device. Their data is known by identity, so any field, entry method
 * or kernel finds it there. No element or field is in two buffers: one that a launch wants in
 * another layout, or on the host, is first brought home.
 */
public final class ResidentBuffers {
    final DeviceInfo device;
    private final List<ResidentBuffer> buffers = new ArrayList<>();
    private final Map<Object, Row> rows = new IdentityHashMap<>();
    /** Those of the coming launch. */
    private final Map<Parameter, ResidentBuffer> assigned = new IdentityHashMap<>();
    /** The instance fields that launches have followed from one object to another. */
    private final Set<HostField> followed = new HashSet<>();
    private final Predicate<Object> isNamed;

    /** Where one Java array is. */
    private static final class Row {
        final ResidentBuffer resident;
        final int index;

        Row(ResidentBuffer resident, int index) {
            this.resident = resident;
            this.index = index;
        }
    }

    ResidentBuffers(DeviceInfo device, Predicate<Object> isNamed) {
        this.device = device;
        this.isNamed = isNamed;
    }

    // ---- A launch ----

    void beginLaunch(Shape shape) {
        assigned.clear();
        for (int i = 0; shape.hasPools() && i < shape.edges.size(); i++) {
            Shape.Edge edge = shape.edges.get(i);
            if (edge.field != null && !edge.source.single) {
                followed.add(edge.field);
            }
        }
    }

    /** Finds or makes the resident for a parameter of the coming launch. */
    ResidentBuffer assign(Parameter parameter, ObjectTable table) throws DeviceException {
        ResidentBuffer resident = find(parameter, table);
        if (resident == null) {
            evict(parameter, table);
            resident = ResidentBuffer.of(device, parameter, table);
            for (int row = 0; resident.field() == null && row < resident.pieces; row++) {
                rows.put(resident.objects[row], new Row(resident, row));
            }
            buffers.add(resident);
        }
        assigned.put(parameter, resident);
        return resident;
    }

    /** Readies the pieces that are to be sent. */
    void gatherUploads() throws DeviceException {
        for (ResidentBuffer resident : assigned.values()) {
            if (resident.toUpload.isEmpty()) {
                continue;
            }
            if (resident.toUpload.cardinality() < resident.pieces) {
                download(resident, resident.buffer, null);
            }
            resident.gather(resident.toUpload);
        }
    }

    /** Null if the parameter travels. */
    public ResidentBuffer of(Parameter parameter) {
        return assigned.get(parameter);
    }

    /** Follows a launch that may have stored results. Pieces not uploaded wait for the next. */
    public void launched(boolean uploaded) {
        assigned.forEach((parameter, resident) -> {
            resident.hasResults.andNot(resident.toUpload);
            if (uploaded) {
                resident.toUpload.clear();
            }
            resident.isNew = false;
            if (parameter.written) {
                resident.hasResults.set(0, resident.pieces);
            }
        });
    }

    private ResidentBuffer find(Parameter parameter, ObjectTable table) {
        Object[] objects = table.objects(parameter.node);
        int count = table.count(parameter.node);
        if (parameter.field == null && count > 0) {
            Row first = rows.get(objects[0]);
            return first != null && first.resident.holdsExactly(objects, count) ? first.resident
                    : null;
        }
        for (ResidentBuffer resident : buffers) {
            if (isOfField(resident, parameter) && resident.holdsExactly(objects, count)) {
                return resident;
            }
        }
        return null;
    }

    private static boolean isOfField(ResidentBuffer resident, Parameter parameter) {
        return parameter.field == null ? resident.field() == null
                : parameter.field.field.equals(resident.field());
    }

    // ---- Leaving ----

    /** Brings home and forgets every resident that has some of the parameter's data. */
    void evict(Parameter parameter, ObjectTable table) throws DeviceException {
        Object[] objects = table.objects(parameter.node);
        int count = table.count(parameter.node);
        for (int i = 0; parameter.field == null && !rows.isEmpty() && i < count; i++) {
            Row row = rows.get(objects[i]);
            if (row != null) {
                evict(row.resident);
            }
        }
        for (int i = buffers.size() - 1; parameter.field != null && i >= 0; i--) {
            ResidentBuffer resident = buffers.get(i);
            if (isOfField(resident, parameter)
                    && overlap(objects, count, resident.objects, resident.objectCount)) {
                evict(resident);
            }
        }
    }

    private static boolean overlap(Object[] few, int fewCount, Object[] many, int manyCount) {
        if (fewCount > manyCount) {
            return overlap(many, manyCount, few, fewCount);
        }
        IdentityQueue known = new IdentityQueue();
        for (int i = 0; i < fewCount; i++) {
            if (known.find(few[i]) < 0) {
                known.add(few[i], 0);
            }
        }
        for (int i = 0; i < manyCount; i++) {
            if (fewCount == 1 ? many[i] == few[0] : known.find(many[i]) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Brings home the resident's results, and forgets it. */
    void evict(ResidentBuffer resident) throws DeviceException {
        fetch(resident, resident.unfetched(), null);
        forget(resident);
    }

    /**
     * Frees all that has data of these arrays, which are no longer named, and fetches only what
     * others have there. Any array of objects that is still named may share what these lead to.
     */
    void release(Collection<Object> arrays, boolean othersHaveObjects) throws DeviceException {
        Map<ResidentBuffer, BitSet> found = findRows(arrays);
        for (ResidentBuffer resident : new ArrayList<>(buffers)) {
            boolean hasLostRoot = !resident.roots.stream().allMatch(isNamed);
            if (hasLostRoot || found.containsKey(resident)) {
                BitSet dropped = hasLostRoot && !othersHaveObjects ? resident.allPieces()
                        : found.getOrDefault(resident, new BitSet());
                dropped.stream().filter(piece -> !isNamed.test(resident.objects[piece]))
                        .forEach(resident.hasResults::clear);
                evict(resident);
            }
        }
    }

    /** The buffers other than these. */
    List<ResidentBuffer> besides(Collection<ResidentBuffer> kept) {
        List<ResidentBuffer> others = new ArrayList<>(buffers);
        others.removeAll(kept);
        return others;
    }

    /** Forgets the resident, and returns a buffer of ours that has its unscattered results. */
    Object withdraw(ResidentBuffer resident) throws DeviceException {
        Object results =
                resident.isInPlace() ? resident.type.newArray(resident.count) : resident.buffer;
        download(resident, results, null);
        forget(resident);
        return results;
    }

    /** Fetches all results that only the device has. */
    void fetchAll() throws DeviceException {
        for (ResidentBuffer resident : buffers) {
            fetch(resident, resident.unfetched(), null);
        }
    }

    void free() {
        buffers.forEach(ResidentBuffer::free);
    }

    private void forget(ResidentBuffer resident) {
        resident.free();
        buffers.remove(resident);
        assigned.values().remove(resident);
        for (int row = 0; resident.field() == null && row < resident.pieces; row++) {
            rows.remove(resident.objects[row]);
        }
    }

    // ---- Putting and getting ----

    void put(Object array) throws DeviceException {
        for (Map.Entry<ResidentBuffer, BitSet> chosen
                : choose(Residency.rowsOf(array), any -> true)) {
            ResidentBuffer resident = chosen.getKey();
            BitSet pieces = resident.piecesAt(chosen.getValue());
            if (pieces != null) {
                resident.toUpload.or(pieces);
            } else {
                chosen.getValue().flip(0, resident.objectCount);
                fetchObjects(resident, chosen.getValue(), null);
                forget(resident);
            }
        }
    }

    /** The journal may be null. */
    void get(Object array, CommandLog commands) throws DeviceException {
        fetchChosen(Residency.rowsOf(array), resident -> resident.hasResults, commands);
    }

    /** Unlike {@link #get}, this leaves alone what the program has put since. */
    void fetchResults(Collection<Object> arrays) throws DeviceException {
        fetchChosen(arrays, ResidentBuffer::unfetched, null);
    }

    private void fetchChosen(Collection<Object> arrays, Function<ResidentBuffer, BitSet> wanted,
            CommandLog commands) throws DeviceException {
        for (Map.Entry<ResidentBuffer, BitSet> chosen
                : choose(arrays, resident -> !wanted.apply(resident).isEmpty())) {
            ResidentBuffer resident = chosen.getKey();
            BitSet pieces = resident.piecesAt(chosen.getValue());
            if (pieces != null) {
                pieces.and(wanted.apply(resident));
                fetch(resident, pieces, commands);
            } else {
                fetchObjects(resident, chosen.getValue(), commands);
            }
        }
    }

    /** For each resident that matters, the positions of the objects that these arrays stand for. */
    private Set<Map.Entry<ResidentBuffer, BitSet>> choose(Collection<Object> arrays,
            Predicate<ResidentBuffer> matters) {
        Map<ResidentBuffer, BitSet> found = findRows(arrays);
        ReachableObjects reachable = new ReachableObjects(arrays, followed, isNamed);
        for (ResidentBuffer resident : buffers) {
            BitSet positions = matters.test(resident) ? reachable.in(resident) : new BitSet();
            if (!positions.isEmpty()) {
                found.computeIfAbsent(resident, key -> new BitSet()).or(positions);
            }
        }
        return found.entrySet();
    }

    private Map<ResidentBuffer, BitSet> findRows(Collection<Object> arrays) {
        Map<ResidentBuffer, BitSet> found = new LinkedHashMap<>();
        for (Object array : arrays) {
            Row row = rows.get(array);
            if (row != null) {
                found.computeIfAbsent(row.resident, resident -> new BitSet()).set(row.index);
            }
        }
        return found;
    }

    /** Fetches the results in part of a piece, which therefore stays hasResults. */
    private void fetchObjects(ResidentBuffer resident, BitSet positions, CommandLog commands)
            throws DeviceException {
        if (resident.unfetched().isEmpty()) {
            return;
        }
        download(resident, resident.buffer, commands);
        resident.scatterObjects(positions);
    }

    private void fetch(ResidentBuffer resident, BitSet chosen, CommandLog commands)
            throws DeviceException {
        if (chosen.isEmpty()) {
            return;
        }
        download(resident, resident.buffer, commands);
        resident.scatter(chosen);
        resident.hasResults.andNot(chosen);
    }

    private void download(ResidentBuffer resident, Object into, CommandLog commands)
            throws DeviceException {
        if (commands != null) {
            commands.setLabels(index -> resident.name);
        }
        try {
            long[] stored = Native.fetchResident(resident, resident.handle, into,
                    resident.type.letter, resident.count, into != resident.objects[0], commands);
            if (stored != null) {
                resident.unscattered.or(BitSet.valueOf(stored));
            }
        } catch (DeviceException failure) {
            throw new DeviceException(DeviceException.Kind.DEVICE_FAILED,
                    "results cannot be fetched from the device: " + failure.getMessage(), true);
        }
    }
}
