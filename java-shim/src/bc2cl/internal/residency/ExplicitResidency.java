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
 * Explicit mode: the primitive arrays of one kernel object stay, until no field has held them since
 * its last launch. Programs for Aparapi have no way to put or get objects and arrays of short, so
 * those travel until the first time that they are.
 */
public final class ExplicitResidency extends Residency {
    /** An array is only equal to itself. */
    private final Set<Object> named = Collections.newSetFromMap(new WeakHashMap<>());
    /** By the path of a field: what it held at its last launch. */
    private final Map<String, ResidentBuffer> holders = new HashMap<>();
    private ReplacedArrays replaced = new ReplacedArrays();
    private MemoryPressure pressure;

    @Override
    public boolean isNamed(Object array) {
        return named.contains(array);
    }

    @Override
    boolean keepsRows(Parameter parameter, ObjectTable table, Predicate<Object> asked) {
        return parameter.stored != Primitive.SHORT || super.keepsRows(parameter, table, asked);
    }

    @Override
    void review(List<Parameter> staying) throws DeviceException {
        boolean holdersChanged = false;
        long bytes = 0;
        for (Parameter parameter : staying) {
            ResidentBuffer resident = residents.of(parameter);
            bytes += (long) parameter.stored.size * resident.count;
            String path = parameter.node.key + (parameter.field == null ? "" : parameter.field.key);
            if (resident.isNew) {
                replaced.admit(resident, parameter.written);
            }
            if (holders.put(path, resident) != resident) {
                // A program that assigns a field expects the host's contents to be sent, unless it
                // is passing results on from one field to another.
                holdersChanged = true;
                BitSet settled = resident.allPieces();
                settled.andNot(resident.hasResults);
                resident.toUpload.or(settled);
            }
        }
        if (holdersChanged) {
            for (ResidentBuffer dropped : residents.besides(holders.values())) {
                replaced.release(residents, dropped);
            }
        }
        pressure.grow(bytes);
    }

    @Override
    public synchronized void put(Object array) throws DeviceException {
        name(array);
        rowsOf(array).forEach(replaced::discard);
        super.put(array);
    }

    @Override
    public synchronized void get(Object array, CommandLog commands) throws DeviceException {
        name(array);
        rowsOf(array).forEach(replaced::deliver);
        super.get(array, commands);
    }

    @Override
    public synchronized void leaveDevice() throws DeviceException {
        replaced.resumeAll();
        super.leaveDevice();
    }

    @Override
    void open(DeviceInfo device) {
        super.open(device);
        pressure = new MemoryPressure(residents);
    }

    @Override
    public synchronized void close() {
        if (residents != null) {
            pressure.free();
            holders.clear();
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
