package bc2cl.internal.residency;

import bc2cl.internal.device.CommandLog;
import bc2cl.internal.fields.BufferKind;
import bc2cl.internal.fields.Chunks;
import bc2cl.internal.fields.DirectMemory;
import bc2cl.internal.fields.HostField;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Native;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.support.Cleanup;
import bc2cl.internal.support.PageFaults;
import bc2cl.internal.support.Primitive;
import bc2cl.internal.translation.Parameter;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.IntConsumer;

/**
 * One device buffer and the state of its pieces, which the package's description explains. A
 * <i>position</i> is an index into {@link #objects}; for rows it is also the number of a piece.
 */
public abstract class ResidentBuffer {
    /** The native {@code struct resident_buffer}. */
    public final long handle;
    /** What is uploaded from and downloaded to: the only row or buffer, or a gathered copy. */
    public final Object hostArray;
    /** Null if the buffer holds rows. */
    final Field field;
    /** The rows, or the objects with the field. There may be unused room at the end. */
    final Object[] objects;
    final int objectCount;
    final int pieceCount;
    final Primitive type;
    final int elementCount;
    /** The named arrays of objects through which the program puts and gets this whole buffer. */
    final Set<Object> roots = Collections.newSetFromMap(new IdentityHashMap<>(2));
    /** The pieces that the next launch uploads. */
    final BitSet toUpload = new BitSet();
    /** The pieces that a kernel may have written since their last upload or write-back. */
    final BitSet hasResults = new BitSet();
    /** The elements of a gathered copy that have been downloaded but not yet scattered. */
    final BitSet unscattered = new BitSet();
    /** Whether no launch has used the buffer yet. */
    boolean isNew = true;
    /** The last predicate that was seen to request all the rows, so need not be asked again. */
    Object requester;
    /** Other tables' lists of the same objects, which need not be compared again. */
    private final Set<Object[]> equalLists = Collections.newSetFromMap(new WeakHashMap<>(0));
    private final String name;
    private final Backlog backlog;
    private final Cleanup cleanup;

    private ResidentBuffer(ResidentBuffers owner, Parameter parameter, ObjectTable table) {
        name = parameter.name;
        type = parameter.stored;
        field = fieldOf(parameter);
        objects = table.objects(parameter.node);
        objectCount = table.count(parameter.node);
        pieceCount = field == null ? objectCount : 1;
        elementCount = field == null ? table.elementCount(parameter.node) : objectCount;
        hostArray = rowCount() == 1 ? onlyRow(parameter.node, table) : type.newArray(elementCount);
        toUpload.set(0, pieceCount);
        long created = Native.createResident(owner.device.id, type.letter, elementCount);
        Backlog users = owner.backlog;
        handle = created;
        backlog = users;
        cleanup = Cleanup.register(this, () -> {
            users.awaitQuietly();
            Native.destroyResident(created);
        });
    }

    static ResidentBuffer of(ResidentBuffers owner, Parameter parameter, ObjectTable table) {
        return parameter.field == null ? new Rows(owner, parameter, table)
                : new Column(owner, parameter, table);
    }

    private static Object onlyRow(Shape.Node node, ObjectTable table) {
        Object row = table.objects(node)[0];
        return row instanceof DirectMemory ? table.objects(node.origin.source)[0] : row;
    }

    static Field fieldOf(Parameter parameter) {
        return parameter.field != null ? parameter.field.field : null;
    }

    public final boolean needsUpload() {
        return !toUpload.isEmpty();
    }

    final int rowCount() {
        return field == null ? objectCount : 0;
    }

    final boolean holdsExactly(Object[] others, int otherCount) {
        if (otherCount != objectCount || objectCount == 1) {
            return otherCount == objectCount && others[0] == objects[0];
        }
        if (others == objects || equalLists.contains(others)) {
            return true;
        }
        for (int i = 0; i < objectCount; i++) {
            if (others[i] != objects[i]) {
                return false;
            }
        }
        return equalLists.add(others);
    }

    final BitSet allPieces() {
        return firstBits(pieceCount);
    }

    final BitSet dirtyPieces() {
        BitSet dirty = (BitSet) hasResults.clone();
        dirty.andNot(toUpload);
        return dirty;
    }

    /** Brings {@link #hostArray} up to date for an upload, which copies all of it. */
    final void prepareUpload() throws DeviceException {
        if (needsUpload()) {
            if (toUpload.cardinality() < pieceCount) {
                download(hostArray, null); // or the upload would erase the other pieces' results
            }
            gather(toUpload);
        }
    }

    final void launched(boolean wasUploaded, boolean mayBeWritten) {
        isNew = false;
        hasResults.andNot(toUpload);
        if (wasUploaded) {
            toUpload.clear();
        }
        if (mayBeWritten) {
            hasResults.set(0, pieceCount);
        }
    }

    /**
     * Has the next launch upload these objects. Part of a piece cannot be uploaded, so in that case
     * this writes the other objects back and returns false: the caller must drop the buffer.
     */
    final boolean put(BitSet positions) throws DeviceException {
        BitSet pieces = piecesAt(positions);
        if (pieces != null) {
            toUpload.or(pieces);
        } else {
            positions.flip(0, objectCount);
            writeBackPart(positions, null);
        }
        return pieces != null;
    }

    /** Writes these objects back, if they are in the wanted pieces. The log may be null. */
    final void get(BitSet positions, BitSet wanted, CommandLog log) throws DeviceException {
        BitSet pieces = piecesAt(positions);
        if (pieces != null) {
            pieces.and(wanted);
            writeBack(pieces, log);
        } else {
            writeBackPart(positions, log);
        }
    }

    final void writeBackDirty() throws DeviceException {
        writeBack(dirtyPieces(), null);
    }

    /** Returns an array that is not the program's, with results where {@link #unscattered} says. */
    final Object downloadAside() throws DeviceException {
        Object results = isProgramArray(hostArray) ? type.newArray(elementCount) : hostArray;
        download(results, null);
        return results;
    }

    /** Frees the device's memory now, instead of after this object has been collected. */
    final void free() {
        cleanup.run();
    }

    /** Copies these pieces from the program into {@link #hostArray}, over any results there. */
    abstract void gather(BitSet pieces);

    /** Copies the {@link #unscattered} elements of these objects to the program. */
    abstract void scatter(BitSet positions);

    final boolean isProgramArray(Object array) {
        return rowCount() == 1 && array == hostArray;
    }

    /** The pieces that these objects make up, or null if they are only part of one. */
    private BitSet piecesAt(BitSet positions) {
        if (pieceCount == objectCount) {
            return positions;
        }
        return positions.cardinality() == objectCount ? allPieces() : null;
    }

    private void writeBack(BitSet pieces, CommandLog log) throws DeviceException {
        if (!pieces.isEmpty()) {
            download(hostArray, log);
            scatter(field == null ? pieces : firstBits(objectCount));
            hasResults.andNot(pieces);
        }
    }

    private void writeBackPart(BitSet positions, CommandLog log) throws DeviceException {
        if (!dirtyPieces().isEmpty()) {
            download(hostArray, log);
            scatter(positions);
        }
    }

    /** Downloads what kernels have stored in any piece since the last upload or download. */
    private void download(Object into, CommandLog log) throws DeviceException {
        backlog.await();
        if (log != null) {
            log.setLabels(index -> name);
        }
        if (into instanceof Buffer) {
            requireMapped((Buffer) into);
        }
        try {
            long[] stored = Native.fetchResident(this, handle, into, type.letter, elementCount,
                    !isProgramArray(into), log);
            if (stored != null) {
                unscattered.or(BitSet.valueOf(stored));
            }
        } catch (DeviceException failure) {
            throw new DeviceException(DeviceException.Kind.DEVICE_FAILED,
                    "results cannot be fetched from the device: " + failure.getMessage(), true);
        }
    }

    /** The file under a buffer may have been cut short, and native code would then crash. */
    private void requireMapped(Buffer buffer) throws DeviceException {
        try {
            BufferKind.touch(buffer);
            PageFaults.throwPending();
        } catch (InternalError gone) {
            throw new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT,
                    "results cannot be written to the buffer " + name + ": " + gone, true);
        } catch (RuntimeException emptyOrAnotherThreads) {
            // Its scope holds any arena open, so the memory is still there.
        }
    }

    private static BitSet firstBits(int count) {
        BitSet bits = new BitSet();
        bits.set(0, count);
        return bits;
    }

    /** Calls back with each run of set bits, as far as it lies between the two indices. */
    static void eachRun(BitSet bits, int from, int to, Run run) {
        BitSet within = bits.get(from, to);
        for (int start = within.nextSetBit(0); start >= 0;) {
            int end = within.nextClearBit(start);
            run.accept(from + start, from + end);
            start = within.nextSetBit(end);
        }
    }

    /** Takes the indices from one up to but not including another. */
    interface Run {
        void accept(int from, int to);
    }

    private static void inChunks(int count, long cost, Run work) {
        Chunks.run(count, cost, (from, to) -> {
            work.accept(from, to);
            return true;
        });
    }

    /** Primitive arrays, end to end. */
    static final class Rows extends ResidentBuffer {
        /** Where each row starts in the buffer, and then where the last ends. */
        final int[] offsets;

        Rows(ResidentBuffers owner, Parameter parameter, ObjectTable table) {
            super(owner, parameter, table);
            offsets = table.offsets(parameter.node);
        }

        @Override
        void gather(BitSet rows) {
            copyEach(rows, row -> System.arraycopy(objects[row], 0, hostArray, offsets[row],
                    offsets[row + 1] - offsets[row]));
        }

        @Override
        void scatter(BitSet rows) {
            copyEach(rows, row -> eachRun(unscattered, offsets[row], offsets[row + 1], (from, to) ->
                    System.arraycopy(hostArray, from, objects[row], from - offsets[row],
                            to - from)));
        }

        private void copyEach(BitSet rows, IntConsumer copy) {
            if (isProgramArray(hostArray)) {
                return;
            }
            inChunks(pieceCount, elementCount, (from, to) -> {
                for (int row = from; row < to; row++) {
                    if (rows.get(row)) {
                        copy.accept(row);
                    }
                }
            });
            eachRun(rows, 0, pieceCount,
                (from, to) -> unscattered.clear(offsets[from], offsets[to]));
        }
    }

    /** One primitive field of each object. */
    private static final class Column extends ResidentBuffer {
        private final HostField access;
        private final long cost = (long) Chunks.OBJECT_COST * objectCount;

        Column(ResidentBuffers owner, Parameter parameter, ObjectTable table) {
            super(owner, parameter, table);
            access = parameter.field;
        }

        @Override
        void gather(BitSet pieces) {
            inChunks(objectCount, cost, (from, to) -> access.gather(hostArray, objects, from, to));
            unscattered.clear();
        }

        @Override
        void scatter(BitSet positions) {
            BitSet wanted = (BitSet) positions.clone();
            wanted.and(unscattered);
            if (!wanted.isEmpty()) {
                inChunks(objectCount, cost, (first, end) -> eachRun(wanted, first, end,
                    (from, to) -> access.scatter(hostArray, from, objects, from, to)));
                unscattered.andNot(wanted);
            }
        }
    }
}
