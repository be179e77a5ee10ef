package bc2cl.internal.residency;

import bc2cl.internal.device.CommandLog;
import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.support.Primitive;
import bc2cl.internal.translation.Parameter;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;

/**
 * The policy of explicit mode, for one kernel object. Its primitive arrays are resident for as long
 * as its fields hold them. Aparapi has no put or get for objects and for arrays of short, so
 * programs written for it expect every call to copy those: they become resident only once the
 * program has put or got them.
 */
public final class ExplicitResidency extends Residency {
    /** Weak, and by identity since arrays do not override {@code equals}. */
    private final Set<Object> named = Collections.newSetFromMap(new WeakHashMap<>());
    /** By the path of a field from the kernel object: the buffer of its last launch. */
    private final Map<String, ResidentBuffer> byPath = new HashMap<>();
    private ReplacedArrays replaced = new ReplacedArrays();
    private MemoryPressure pressure;

    @Override
    public boolean isNamed(Object array) {
        return named.contains(array);
    }

    @Override
    boolean areRowsResident(Parameter parameter, ObjectTable table, Predicate<Object> isRequested) {
        return !parameter.isNeverResident() && (parameter.stored != Primitive.SHORT
                || super.areRowsResident(parameter, table, isRequested));
    }

    @Override
    void beforeUpload(List<Parameter> resident) throws DeviceException {
        boolean wasAssigned = false;
        long bytes = 0;
        for (Parameter parameter : resident) {
            ResidentBuffer buffer = buffers.of(parameter);
            bytes += (long) parameter.stored.size * buffer.elementCount;
            String path = parameter.node.key + (parameter.field == null ? "" : parameter.field.key);
            if (buffer.isNew) {
                replaced.beforeFirstLaunch(buffer, parameter.written);
            }
            if (byPath.put(path, buffer) != buffer) {
                // A program that assigns a field expects the host's contents to be uploaded, unless
                // it is passing results on from one field to another.
                wasAssigned = true;
                BitSet withoutResults = buffer.allPieces();
                withoutResults.andNot(buffer.hasResults);
                buffer.toUpload.or(withoutResults);
            }
        }
        if (wasAssigned) {
            for (ResidentBuffer buffer : buffers.all()) {
                if (!byPath.containsValue(buffer)) {
                    replaced.evict(buffers, buffer);
                }
            }
        }
        pressure.grow(bytes);
    }

    /** Has the next launch that uses this array, of any depth, upload it. */
    public synchronized void put(Object array) throws DeviceException {
        name(array);
        rowsOf(array).forEach(replaced::discard);
        putRows(rowsOf(array));
    }

    /** Writes back this array, of any depth, even if it was put since. The log may be null. */
    public synchronized void get(Object array, CommandLog log) throws DeviceException {
        name(array);
        rowsOf(array).forEach(replaced::writeBack);
        if (buffers != null) {
            buffers.get(rowsOf(array), buffer -> buffer.hasResults, log);
        }
    }

    @Override
    public synchronized void leaveDevice() throws DeviceException {
        replaced.restoreAll();
        super.leaveDevice();
    }

    /** No launch is left queued, since Aparapi's programs time each call by its return. */
    @Override
    ResidentBuffers open(DeviceInfo device) {
        ResidentBuffers opened = new ResidentBuffers(device, this::isNamed, Backlog.NONE);
        pressure = new MemoryPressure(opened);
        return opened;
    }

    @Override
    public synchronized void close() {
        if (buffers != null) {
            pressure.free();
            byPath.clear();
            replaced = new ReplacedArrays();
        }
        super.close();
    }

    private void name(Object array) {
        for (Object row : rowsOf(array)) {
            if (row instanceof short[] || row instanceof Object[]) {
                named.add(row);
            }
        }
    }
}
