package bc2cl.internal.bridge;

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
final class ExplicitKeep extends Keep {
    /** An array is only equal to itself. */
    private final Set<Object> named = Collections.newSetFromMap(new WeakHashMap<>());
    /** By the path of a field: what it held at its last launch. */
    private final Map<String, Resident> holders = new HashMap<>();
    private Replaced replaced = new Replaced();
    private Hoard hoard;

    @Override
    boolean isNamed(Object array) {
        return named.contains(array);
    }

    @Override
    boolean keepsRows(Parameter parameter, Placement placement, Predicate<Object> asked) {
        return parameter.stored != Primitive.SHORT || super.keepsRows(parameter, placement, asked);
    }

    @Override
    void review(List<Parameter> staying) throws BridgeException {
        boolean holdersChanged = false;
        long bytes = 0;
        for (Parameter parameter : staying) {
            Resident resident = residence.lodged(parameter);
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
                settled.andNot(resident.ahead);
                resident.toSend.or(settled);
            }
        }
        if (holdersChanged) {
            for (Resident dropped : residence.besides(holders.values())) {
                replaced.release(residence, dropped);
            }
        }
        hoard.grow(bytes);
    }

    @Override
    public synchronized void put(Object array) throws BridgeException {
        name(array);
        rowsOf(array).forEach(replaced::discard);
        super.put(array);
    }

    @Override
    synchronized void get(Object array, Journal journal) throws BridgeException {
        name(array);
        rowsOf(array).forEach(replaced::deliver);
        super.get(array, journal);
    }

    @Override
    public synchronized void leaveDevice() throws BridgeException {
        replaced.resumeAll();
        super.leaveDevice();
    }

    @Override
    void open(Device device) {
        super.open(device);
        hoard = new Hoard(residence);
    }

    @Override
    synchronized void close() {
        if (residence != null) {
            hoard.free();
            holders.clear();
            replaced = new Replaced();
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
