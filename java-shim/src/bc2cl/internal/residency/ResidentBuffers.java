package bc2cl.internal.residency;

import bc2cl.internal.device.CommandLog;
import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.fields.DirectMemory;
import bc2cl.internal.fields.HostField;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.shape.IdentityQueue;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.translation.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Finds which of one device's resident buffers holds a parameter or an array. It goes by the
 * identity of arrays and objects, so any field, entry method or kernel finds the same buffer. No
 * element or field is in two buffers: a launch that needs another layout first evicts the old one.
 */
public final class ResidentBuffers {
    final DeviceInfo device;
    final Backlog backlog;
    private final List<ResidentBuffer> buffers = new ArrayList<>();
    /** Those that hold a field. A launch searches them for each of its scalars. */
    private final List<ResidentBuffer> columns = new ArrayList<>();
    private final Map<Object, Row> rows = new IdentityHashMap<>();
    /** Those of the current launch, and by their numbers the buffers of those that are resident. */
    private List<Parameter> parameters;
    private ResidentBuffer[] assigned;
    /** The fields that launches have followed out of objects in pools. */
    private final Set<HostField> followed = new HashSet<>();
    private final Predicate<Object> isNamed;

    /** Where one primitive array is. */
    private static final class Row {
        final ResidentBuffer buffer;
        final int position;

        Row(ResidentBuffer buffer, int position) {
            this.buffer = buffer;
            this.position = position;
        }
    }

    ResidentBuffers(DeviceInfo device, Predicate<Object> isNamed, Backlog backlog) {
        this.device = device;
        this.backlog = backlog;
        this.isNamed = isNamed;
    }

    // ---- A launch, in the order of the calls ----

    void beginLaunch(Shape shape, List<Parameter> ofLaunch) {
        parameters = ofLaunch;
        assigned = new ResidentBuffer[ofLaunch.size()];
        for (int i = 0; shape.hasPools() && i < shape.edges.size(); i++) {
            Shape.Edge edge = shape.edges.get(i);
            if (edge.field != null && !edge.source.single) {
                followed.add(edge.field);
            }
        }
    }

    /** Finds or creates the buffer for a parameter. */
    ResidentBuffer assign(Parameter parameter, ObjectTable table) throws DeviceException {
        ResidentBuffer buffer = find(parameter, table);
        if (buffer == null) {
            evict(parameter, table);
            buffer = ResidentBuffer.of(this, parameter, table);
            for (int row = 0; row < buffer.rowCount(); row++) {
                rows.put(buffer.objects[row], new Row(buffer, row));
            }
            buffers.add(buffer);
            if (buffer.field != null) {
                columns.add(buffer);
            }
        }
        assigned[parameter.number] = buffer;
        return buffer;
    }

    void prepareUploads() throws DeviceException {
        for (ResidentBuffer buffer : assigned) {
            if (buffer != null) {
                buffer.prepareUpload();
            }
        }
    }

    /** The buffer of a parameter of the current launch, or null if that is not resident. */
    public ResidentBuffer of(Parameter parameter) {
        return assigned[parameter.number];
    }

    /** The native backlog that the launch may join, or 0 if it must wait. */
    public long backlogHandle() {
        return backlog.handle;
    }

    /** Call after a launch that may have stored results. One that failed may not have uploaded. */
    public void launched(boolean uploaded) {
        for (int i = 0; i < assigned.length; i++) {
            if (assigned[i] != null) {
                assigned[i].launched(uploaded, parameters.get(i).written);
            }
        }
    }

    /** The buffer with exactly the parameter's data, or null. */
    ResidentBuffer find(Parameter parameter, ObjectTable table) {
        Object[] objects = table.objects(parameter.node);
        int count = table.count(parameter.node);
        if (parameter.field == null && count > 0) {
            Row first = rows.get(objects[0]);
            return first != null && first.buffer.holdsExactly(objects, count) ? first.buffer : null;
        }
        for (ResidentBuffer buffer : parameter.field != null ? columns : buffers) {
            if (hasSameField(buffer, parameter) && buffer.holdsExactly(objects, count)) {
                return buffer;
            }
        }
        return null;
    }

    private static boolean hasSameField(ResidentBuffer buffer, Parameter parameter) {
        return Objects.equals(buffer.field, ResidentBuffer.fieldOf(parameter));
    }

    // ---- Eviction ----

    /** Evicts every buffer that has some of the parameter's data. */
    void evict(Parameter parameter, ObjectTable table) throws DeviceException {
        Object[] objects = table.objects(parameter.node);
        int count = table.count(parameter.node);
        for (int i = 0; parameter.field == null && !rows.isEmpty() && i < count; i++) {
            for (Row row : rowsWith(objects[i])) {
                evict(row.buffer);
            }
        }
        for (int i = columns.size() - 1; parameter.field != null && i >= 0; i--) {
            ResidentBuffer buffer = columns.get(i);
            if (hasSameField(buffer, parameter)
                    && overlap(objects, count, buffer.objects, buffer.objectCount)) {
                evict(buffer);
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

    void evict(ResidentBuffer buffer) throws DeviceException {
        buffer.writeBackDirty();
        drop(buffer);
    }

    /**
     * Evicts the buffers with data of these arrays, which are no longer named, and discards those
     * arrays' results. While any array of objects is still named it may lead to the same objects,
     * so the results in objects are then written back.
     */
    void evictUnnamed(Collection<Object> arrays, boolean areObjectsNamed) throws DeviceException {
        Map<ResidentBuffer, BitSet> found = findRows(arrays);
        for (ResidentBuffer buffer : all()) {
            boolean hasUnnamedRoot = !buffer.roots.stream().allMatch(isNamed);
            if (hasUnnamedRoot || found.containsKey(buffer)) {
                BitSet discarded = hasUnnamedRoot && !areObjectsNamed ? buffer.allPieces()
                        : found.getOrDefault(buffer, new BitSet());
                discarded.stream().filter(piece -> !isNamed.test(buffer.objects[piece]))
                        .forEach(buffer.hasResults::clear);
                evict(buffer);
            }
        }
    }

    /** A copy of the list, so that the caller may evict while it iterates. */
    List<ResidentBuffer> all() {
        return new ArrayList<>(buffers);
    }

    /** The buffers of a launch that did not take place hold nothing. */
    boolean holdData() {
        for (ResidentBuffer buffer : buffers) {
            if (!buffer.isNew) {
                return true;
            }
        }
        return false;
    }

    /** Frees a buffer without writing it back. */
    void drop(ResidentBuffer buffer) throws DeviceException {
        backlog.await();
        buffer.free();
        buffers.remove(buffer);
        columns.remove(buffer);
        Collections.replaceAll(Arrays.asList(assigned), buffer, null);
        for (int row = 0; row < buffer.rowCount(); row++) {
            rows.remove(buffer.objects[row]);
        }
    }

    // ---- Put and get, for rows as Residency.rowsOf and HeldArrays list them ----

    void put(Collection<Object> arrays) throws DeviceException {
        for (Map.Entry<ResidentBuffer, BitSet> found : locate(arrays, any -> true).entrySet()) {
            if (!found.getKey().put(found.getValue())) {
                drop(found.getKey());
            }
        }
    }

    /** The function gives the pieces of a buffer that may be written back. The log may be null. */
    void get(Collection<Object> arrays, Function<ResidentBuffer, BitSet> wanted, CommandLog log)
            throws DeviceException {
        for (Map.Entry<ResidentBuffer, BitSet> found
                : locate(arrays, buffer -> !wanted.apply(buffer).isEmpty()).entrySet()) {
            found.getKey().get(found.getValue(), wanted.apply(found.getKey()), log);
        }
    }

    /**
     * By buffer, the positions of these arrays and of the objects that they lead to. Looking for
     * the objects is slow, so it is only done in buffers that pass the filter.
     */
    private Map<ResidentBuffer, BitSet> locate(Collection<Object> arrays,
            Predicate<ResidentBuffer> filter) {
        Map<ResidentBuffer, BitSet> found = findRows(arrays);
        ReachableObjects reachable = new ReachableObjects(arrays, followed, isNamed);
        for (ResidentBuffer buffer : buffers) {
            BitSet positions = filter.test(buffer) ? reachable.positionsIn(buffer) : new BitSet();
            if (!positions.isEmpty()) {
                found.computeIfAbsent(buffer, key -> new BitSet()).or(positions);
            }
        }
        return found;
    }

    private Map<ResidentBuffer, BitSet> findRows(Collection<Object> arrays) {
        Map<ResidentBuffer, BitSet> found = new LinkedHashMap<>();
        for (Object array : arrays) {
            for (Row row : rowsWith(array)) {
                found.computeIfAbsent(row.buffer, key -> new BitSet()).set(row.position);
            }
        }
        return found;
    }

    /** Where any of the array is. Direct memory can be in several buffers, through other views. */
    private List<Row> rowsWith(Object array) {
        if (!(array instanceof DirectMemory)) {
            Row row = rows.get(array);
            return row != null ? Collections.singletonList(row) : Collections.emptyList();
        }
        List<Row> found = new ArrayList<>();
        rows.forEach((other, row) -> {
            if (other == array || other instanceof DirectMemory
                    && ((DirectMemory) other).overlaps((DirectMemory) array, 0)) {
                found.add(row);
            }
        });
        return found;
    }
}
