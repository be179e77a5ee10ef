package bc2cl.internal.bridge;

import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * One buffer that stays on a device. It has pieces, which a program may put and get one by one: an
 * array, several rows end to end, or as a single piece one field of many objects.
 */
abstract class Resident {
    final long id;
    final String name;
    /** The arrays, or the objects with the field. There may be unused room at the end. */
    final Object[] objects;
    final int objectCount;
    final int pieces;
    /** The host's side of the buffer: the array itself if there is just one. */
    final Object buffer;
    final int count;
    /** The arrays of objects through which the program puts and gets all of this. */
    final Set<Object> roots = Collections.newSetFromMap(new IdentityHashMap<>(2));
    /** Pieces whose host contents the next launch sends. */
    final BitSet marked = new BitSet();
    /** Pieces that a kernel may have written since they were last fetched or sent. */
    final BitSet ahead = new BitSet();
    /** Whether a kernel may have written the device's buffer since it was last copied. */
    boolean stale;

    private Resident(long id, Parameter parameter, Placement placement, boolean ofRows) {
        this.id = id;
        name = parameter.name;
        objects = placement.objects(parameter.node);
        objectCount = placement.count(parameter.node);
        pieces = ofRows ? objectCount : 1;
        count = ofRows ? placement.elementCount(parameter.node) : objectCount;
        buffer = ofRows && pieces == 1 ? objects[0] : parameter.stored.newArray(count);
        marked.set(0, pieces);
    }

    static Resident of(long id, Parameter parameter, Placement placement) {
        return parameter.kind == Parameter.Kind.ELEMENTS ? new Rows(id, parameter, placement)
                : new Column(id, parameter, placement);
    }

    /** Null for arrays. */
    abstract Field field();

    abstract void gather(BitSet chosen);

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
        BitSet chosen = (BitSet) ahead.clone();
        chosen.andNot(marked);
        return chosen;
    }

    /** All pieces but those that the program has put, and of which the device has nothing newer. */
    final BitSet sent() {
        BitSet chosen = allPieces();
        chosen.andNot(marked);
        chosen.or(ahead);
        return chosen;
    }

    private static final class Rows extends Resident {
        private final int[] offsets;

        Rows(long id, Parameter parameter, Placement placement) {
            super(id, parameter, placement, true);
            offsets = placement.offsets(parameter.node);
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
            if (pieces == 1) {
                return;
            }
            Chunks.run(pieces, count, (from, to) -> {
                for (int row = from; row < to; row++) {
                    int length = offsets[row + 1] - offsets[row];
                    if (chosen.get(row) && gather) {
                        System.arraycopy(objects[row], 0, buffer, offsets[row], length);
                    } else if (chosen.get(row)) {
                        System.arraycopy(buffer, offsets[row], objects[row], 0, length);
                    }
                }
                return true;
            });
        }
    }

    private static final class Column extends Resident {
        private final HostField field;

        Column(long id, Parameter parameter, Placement placement) {
            super(id, parameter, placement, false);
            field = parameter.field;
        }

        @Override
        Field field() {
            return field.field;
        }

        @Override
        void gather(BitSet chosen) {
            copy(field.gatherLoop(count));
        }

        @Override
        void scatter(BitSet chosen) {
            if (!field.isFinal()) {
                copy(field.scatterLoop(count));
            }
        }

        @Override
        void scatterObjects(BitSet positions) {
            if (!field.isFinal()) {
                ColumnLoop loop = field.scatterLoop(count);
                positions.stream().forEach(at -> loop.copy(buffer, objects, at, at + 1));
            }
        }

        private void copy(ColumnLoop loop) {
            Chunks.run(count, (long) Chunks.OBJECT_COST * count, (from, to) -> {
                loop.copy(buffer, objects, from, to);
                return true;
            });
        }
    }
}
