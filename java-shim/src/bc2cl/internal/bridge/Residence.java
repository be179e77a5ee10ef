package bc2cl.internal.bridge;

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
final class Residence {
    final Device device;
    private final List<Resident> residents = new ArrayList<>();
    private final Map<Object, Row> rows = new IdentityHashMap<>();
    /** Those of the coming launch. */
    private final Map<Parameter, Resident> lodged = new IdentityHashMap<>();
    /** The instance fields that launches have followed from one object to another. */
    private final Set<HostField> followed = new HashSet<>();
    private final Predicate<Object> isNamed;

    /** Where one Java array is. */
    private static final class Row {
        final Resident resident;
        final int index;

        Row(Resident resident, int index) {
            this.resident = resident;
            this.index = index;
        }
    }

    Residence(Device device, Predicate<Object> isNamed) {
        this.device = device;
        this.isNamed = isNamed;
    }

    // ---- A launch ----

    void beginLodging(Shape shape) {
        lodged.clear();
        for (int i = 0; shape.hasPools() && i < shape.edges.size(); i++) {
            Shape.Edge edge = shape.edges.get(i);
            if (edge.field != null && !edge.source.single) {
                followed.add(edge.field);
            }
        }
    }

    /** Finds or makes the resident for a parameter of the coming launch. */
    Resident lodge(Parameter parameter, Placement placement) throws BridgeException {
        Resident resident = find(parameter, placement);
        if (resident == null) {
            evict(parameter, placement);
            resident = Resident.of(device, parameter, placement);
            for (int row = 0; resident.field() == null && row < resident.pieces; row++) {
                rows.put(resident.objects[row], new Row(resident, row));
            }
            residents.add(resident);
        }
        lodged.put(parameter, resident);
        return resident;
    }

    /** Readies the pieces that are to be sent. */
    void endLodging() throws BridgeException {
        for (Resident resident : lodged.values()) {
            if (resident.toSend.isEmpty()) {
                continue;
            }
            if (resident.toSend.cardinality() < resident.pieces) {
                download(resident, resident.buffer, null);
            }
            resident.gather(resident.toSend);
        }
    }

    /** Null if the parameter travels. */
    Resident lodged(Parameter parameter) {
        return lodged.get(parameter);
    }

    /** Follows a launch that may have stored results. Pieces not uploaded wait for the next. */
    void launched(boolean uploaded) {
        lodged.forEach((parameter, resident) -> {
            resident.ahead.andNot(resident.toSend);
            if (uploaded) {
                resident.toSend.clear();
            }
            resident.isNew = false;
            if (parameter.written) {
                resident.ahead.set(0, resident.pieces);
            }
        });
    }

    private Resident find(Parameter parameter, Placement placement) {
        Object[] objects = placement.objects(parameter.node);
        int count = placement.count(parameter.node);
        if (parameter.field == null && count > 0) {
            Row first = rows.get(objects[0]);
            return first != null && first.resident.holdsExactly(objects, count) ? first.resident
                    : null;
        }
        for (Resident resident : residents) {
            if (isOfField(resident, parameter) && resident.holdsExactly(objects, count)) {
                return resident;
            }
        }
        return null;
    }

    private static boolean isOfField(Resident resident, Parameter parameter) {
        return parameter.field == null ? resident.field() == null
                : parameter.field.field.equals(resident.field());
    }

    // ---- Leaving ----

    /** Brings home and forgets every resident that has some of the parameter's data. */
    void evict(Parameter parameter, Placement placement) throws BridgeException {
        Object[] objects = placement.objects(parameter.node);
        int count = placement.count(parameter.node);
        for (int i = 0; parameter.field == null && !rows.isEmpty() && i < count; i++) {
            Row row = rows.get(objects[i]);
            if (row != null) {
                evict(row.resident);
            }
        }
        for (int i = residents.size() - 1; parameter.field != null && i >= 0; i--) {
            Resident resident = residents.get(i);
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
    void evict(Resident resident) throws BridgeException {
        fetch(resident, resident.unfetched(), null);
        forget(resident);
    }

    /**
     * Frees all that has data of these arrays, which are no longer named, and fetches only what
     * others have there. Any array of objects that is still named may share what these lead to.
     */
    void release(Collection<Object> arrays, boolean othersHaveObjects) throws BridgeException {
        Map<Resident, BitSet> found = findRows(arrays);
        for (Resident resident : new ArrayList<>(residents)) {
            boolean hasLostRoot = !resident.roots.stream().allMatch(isNamed);
            if (hasLostRoot || found.containsKey(resident)) {
                BitSet dropped = hasLostRoot && !othersHaveObjects ? resident.allPieces()
                        : found.getOrDefault(resident, new BitSet());
                dropped.stream().filter(piece -> !isNamed.test(resident.objects[piece]))
                        .forEach(resident.ahead::clear);
                evict(resident);
            }
        }
    }

    /** The residents other than these. */
    List<Resident> besides(Collection<Resident> kept) {
        List<Resident> others = new ArrayList<>(residents);
        others.removeAll(kept);
        return others;
    }

    /** Forgets the resident, and returns a buffer of ours that has its unscattered results. */
    Object withdraw(Resident resident) throws BridgeException {
        Object results =
                resident.isInPlace() ? resident.type.newArray(resident.count) : resident.buffer;
        download(resident, results, null);
        forget(resident);
        return results;
    }

    /** Fetches all results that only the device has. */
    void fetchAll() throws BridgeException {
        for (Resident resident : residents) {
            fetch(resident, resident.unfetched(), null);
        }
    }

    void free() {
        residents.forEach(Resident::free);
    }

    private void forget(Resident resident) {
        resident.free();
        residents.remove(resident);
        lodged.values().remove(resident);
        for (int row = 0; resident.field() == null && row < resident.pieces; row++) {
            rows.remove(resident.objects[row]);
        }
    }

    // ---- Putting and getting ----

    void put(Object array) throws BridgeException {
        for (Map.Entry<Resident, BitSet> chosen : choose(Keep.rowsOf(array), any -> true)) {
            Resident resident = chosen.getKey();
            BitSet pieces = resident.piecesAt(chosen.getValue());
            if (pieces != null) {
                resident.toSend.or(pieces);
            } else {
                chosen.getValue().flip(0, resident.objectCount);
                fetchObjects(resident, chosen.getValue(), null);
                forget(resident);
            }
        }
    }

    /** The journal may be null. */
    void get(Object array, Journal journal) throws BridgeException {
        fetchChosen(Keep.rowsOf(array), resident -> resident.ahead, journal);
    }

    /** Unlike {@link #get}, this leaves alone what the program has put since. */
    void fetchResults(Collection<Object> arrays) throws BridgeException {
        fetchChosen(arrays, Resident::unfetched, null);
    }

    private void fetchChosen(Collection<Object> arrays, Function<Resident, BitSet> wanted,
            Journal journal) throws BridgeException {
        for (Map.Entry<Resident, BitSet> chosen
                : choose(arrays, resident -> !wanted.apply(resident).isEmpty())) {
            Resident resident = chosen.getKey();
            BitSet pieces = resident.piecesAt(chosen.getValue());
            if (pieces != null) {
                pieces.and(wanted.apply(resident));
                fetch(resident, pieces, journal);
            } else {
                fetchObjects(resident, chosen.getValue(), journal);
            }
        }
    }

    /** For each resident that matters, the positions of the objects that these arrays stand for. */
    private Set<Map.Entry<Resident, BitSet>> choose(Collection<Object> arrays,
            Predicate<Resident> matters) {
        Map<Resident, BitSet> found = findRows(arrays);
        Belongings belongings = new Belongings(arrays, followed, isNamed);
        for (Resident resident : residents) {
            BitSet positions = matters.test(resident) ? belongings.in(resident) : new BitSet();
            if (!positions.isEmpty()) {
                found.computeIfAbsent(resident, key -> new BitSet()).or(positions);
            }
        }
        return found.entrySet();
    }

    private Map<Resident, BitSet> findRows(Collection<Object> arrays) {
        Map<Resident, BitSet> found = new LinkedHashMap<>();
        for (Object array : arrays) {
            Row row = rows.get(array);
            if (row != null) {
                found.computeIfAbsent(row.resident, resident -> new BitSet()).set(row.index);
            }
        }
        return found;
    }

    /** Fetches the results in part of a piece, which therefore stays ahead. */
    private void fetchObjects(Resident resident, BitSet positions, Journal journal)
            throws BridgeException {
        if (resident.unfetched().isEmpty()) {
            return;
        }
        download(resident, resident.buffer, journal);
        resident.scatterObjects(positions);
    }

    private void fetch(Resident resident, BitSet chosen, Journal journal) throws BridgeException {
        if (chosen.isEmpty()) {
            return;
        }
        download(resident, resident.buffer, journal);
        resident.scatter(chosen);
        resident.ahead.andNot(chosen);
    }

    private void download(Resident resident, Object into, Journal journal) throws BridgeException {
        if (journal != null) {
            journal.labels = index -> resident.name;
        }
        try {
            long[] stored = Native.fetchResident(resident, resident.handle, into,
                    resident.type.letter, resident.count, into != resident.objects[0], journal);
            if (stored != null) {
                resident.unscattered.or(BitSet.valueOf(stored));
            }
        } catch (BridgeException failure) {
            throw new BridgeException(BridgeException.Kind.DEVICE_FAILED,
                    "results cannot be fetched from the device: " + failure.getMessage(), true);
        }
    }
}
