package bc2cl.internal.residency;

import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.fields.Chunks;
import bc2cl.internal.fields.ColumnLoop;
import bc2cl.internal.fields.HostField;
import bc2cl.internal.jni.Native;
import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.support.Cleanup;
import bc2cl.internal.support.Primitive;
import bc2cl.internal.translation.Parameter;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * One buffer that stays on a device. It has pieces, which a program may put and get one by one: an
 * array, several rows end to end, or as a single piece one field of many objects.
 */
public abstract class ResidentBuffer {
    /** The native buffer. */
    public final long handle;
    final String name;
    /** The arrays, or the objects with the field. There may be unused room at the end. */
    final Object[] objects;
    final int objectCount;
    final int pieces;
    /** The host's side of the buffer: the array itself if there is just one. */
    public final Object buffer;
    final Primitive type;
    final int count;
    /** The arrays of objects through which the program puts and gets all of this. */
    final Set<Object> roots = Collections.newSetFromMap(new IdentityHashMap<>(2));
    /** Pieces whose host contents the next launch sends. */
    public final BitSet toUpload = new BitSet();
    /** Pieces that a kernel may have written since they were last fetched or sent. */
    final BitSet hasResults = new BitSet();
    /** Until a launch has used it. */
    boolean isNew = true;
    /** The elements of a buffer of ours that kernels stored, and that have yet to be scattered. */
    final BitSet unscattered = new BitSet();
    private final Cleanup cleanup;

    private ResidentBuffer(DeviceInfo device, Parameter parameter, ObjectTable table,
            boolean ofRows) {
        name = parameter.name;
        type = parameter.stored;
        objects = table.objects(parameter.node);
        objectCount = table.count(parameter.node);
        pieces = ofRows ? objectCount : 1;
        count = ofRows ? table.elementCount(parameter.node) : objectCount;
        buffer = ofRows && pieces == 1 ? objects[0] : parameter.stored.newArray(count);
        toUpload.set(0, pieces);
        long created = Native.createResident(device.id, type.letter, count);
        handle = created;
        cleanup = Cleanup.register(this, () -> Native.destroyResident(created));
    }

    /** Frees the device's buffer, which otherwise happens after this has been collected. */
    final void free() {
        cleanup.run();
    }

    static ResidentBuffer of(DeviceInfo device, Parameter parameter, ObjectTable table) {
        return parameter.kind == ParameterKind.ELEMENTS ? new Rows(device, parameter, table)
                : new Column(device, parameter, table);
    }

    /** Null for arrays. */
    abstract Field field();

    /** Whether the buffer is the program's own array. */
    final boolean isInPlace() {
        return buffer == objects[0];
    }

    /** Replaces these pieces of the buffer, and any results in them, by the host's contents. */
    abstract void gather(BitSet chosen);

    /** Hands these pieces the elements that kernels stored. */
    abstract void scatter(BitSet chosen);

    /** Like {@link #scatter}, for positions among the objects, which may be less than a piece. */
    abstract void scatterObjects(BitSet positions);

    /** The pieces that the objects at these positions make up, or null if they are part of one. */
    final BitSet piecesAt(BitSet positions) {
        if (pieces == objectCount) {
            return positions;
        }
        return positions.cardinality() == objectCount ? allPieces() : null;
    }

    final boolean holdsExactly(Object[] others, int otherCount) {
        boolean same = otherCount == objectCount;
        for (int i = 0; same && others != objects && i < otherCount; i++) {
            same = others[i] == objects[i];
        }
        return same;
    }

    final BitSet allPieces() {
        BitSet all = new BitSet();
        all.set(0, pieces);
        return all;
    }

    /** Pieces with results that the program has neither fetched nor replaced. */
    final BitSet unfetched() {
        BitSet chosen = (BitSet) hasResults.clone();
        chosen.andNot(toUpload);
        return chosen;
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

    /** Arrays, end to end. */
    static final class Rows extends ResidentBuffer {
        /** Where each starts in the buffer, and then where the last ends. */
        final int[] offsets;

        Rows(DeviceInfo device, Parameter parameter, ObjectTable table) {
            super(device, parameter, table, true);
            offsets = table.offsets(parameter.node);
        }

        @Override
        Field field() {
            return null;
        }

        @Override
        void gather(BitSet chosen) {
            copy(chosen, true);
        }

        @Override
        void scatter(BitSet chosen) {
            copy(chosen, false);
        }

        @Override
        void scatterObjects(BitSet positions) {
            scatter(positions);
        }

        private void copy(BitSet chosen, boolean gather) {
            if (isInPlace()) {
                return;
            }
            Chunks.run(pieces, count, (from, to) -> {
                for (int row = from; row < to; row++) {
                    if (chosen.get(row)) {
                        copyRow(objects[row], offsets[row], offsets[row + 1], gather);
                    }
                }
                return true;
            });
            eachRun(chosen, 0, pieces, (from, to) -> unscattered.clear(offsets[from], offsets[to]));
        }

        private void copyRow(Object row, int start, int end, boolean gather) {
            if (gather) {
                System.arraycopy(row, 0, buffer, start, end - start);
            } else {
                eachRun(unscattered, start, end,
                    (from, to) -> System.arraycopy(buffer, from, row, from - start, to - from));
            }
        }
    }

    private static final class Column extends ResidentBuffer {
        private final HostField field;

        Column(DeviceInfo device, Parameter parameter, ObjectTable table) {
            super(device, parameter, table, false);
            field = parameter.field;
        }

        @Override
        Field field() {
            return field.field;
        }

        @Override
        void gather(BitSet chosen) {
            ColumnLoop loop = field.gatherLoop(count);
            inChunks((from, to) -> loop.copy(buffer, objects, from, to));
            unscattered.clear();
        }

        @Override
        void scatter(BitSet chosen) {
            if (!chosen.isEmpty()) {
                scatterObjects(unscattered);
            }
        }

        @Override
        void scatterObjects(BitSet positions) {
            BitSet wanted = (BitSet) positions.clone();
            wanted.and(unscattered);
            if (!wanted.isEmpty()) {
                ColumnLoop loop = field.scatterLoop(count);
                inChunks((first, end) -> eachRun(wanted, first, end,
                    (from, to) -> loop.copy(buffer, objects, from, to)));
                unscattered.andNot(wanted);
            }
        }

        private void inChunks(Run work) {
            Chunks.run(count, (long) Chunks.OBJECT_COST * count, (from, to) -> {
                work.accept(from, to);
                return true;
            });
        }
    }
}
