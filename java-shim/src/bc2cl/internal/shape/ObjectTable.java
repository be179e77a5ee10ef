package bc2cl.internal.shape;

import bc2cl.internal.fields.Chunks;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.support.IntList;
import java.util.Arrays;

/**
 * Where each object of one instance is in a shape, and the handle in each of its references.
 *
 * <p>Telling millions of objects apart takes long, so a table is kept between calls, and
 * {@link #refresh} only has to compare references. It never changes, so threads may share it.
 */
public final class ObjectTable {
    public final Shape shape;
    private final int tagBits;
    private final Object[][] objects;
    private final int[] counts;
    /** By edge: one for each object, or for the elements of all arrays end to end. */
    private final IntList[] handles;
    /** By pool of arrays. */
    private final int[][] offsets;

    ObjectTable(Shape shape, int tagBits, Object[][] objects, int[] counts, IntList[] handles)
            throws DeviceException {
        this.shape = shape;
        this.tagBits = tagBits;
        this.objects = objects;
        this.counts = counts;
        this.handles = handles;
        offsets = new int[counts.length][];
        for (Shape.Node node : shape.nodes) {
            if (!node.single && node.isArray()) {
                offsets[node.number] = addUpLengths(node);
            }
        }
    }

    private ObjectTable(ObjectTable old) {
        shape = old.shape;
        tagBits = old.tagBits;
        objects = old.objects.clone();
        counts = old.counts;
        handles = old.handles;
        offsets = old.offsets;
    }

    /** There may be unused room at the end. */
    public Object[] objects(Shape.Node node) {
        return objects[node.number];
    }

    public int count(Shape.Node node) {
        return counts[node.number];
    }

    public IntList handles(Shape.Edge edge) {
        return handles[edge.number];
    }

    /** Where each array of a node starts when they are laid end to end, then where they end. */
    public int[] offsets(Shape.Node node) {
        return node.single ? new int[] {0, elementCount(node)} : offsets[node.number];
    }

    public int elementCount(Shape.Node node) {
        return node.single ? Shape.lengthOf(objects(node)[0]) : offsets[node.number][count(node)];
    }

    public int tag(int handle) {
        return handle & (1 << tagBits) - 1;
    }

    /** The one "object" of the statics is null, which is just what handle 0 means. */
    public Object object(int handle) {
        return objects[tag(handle)][handle >>> tagBits];
    }

    /**
     * The table of an instance that has the same pools as this one, in the same order, though
     * its single objects may be others. Null if it has not.
     */
    public ObjectTable refresh(Object kernel) {
        ObjectTable fresh = new ObjectTable(this);
        return fresh.replaceSingles(kernel) && fresh.holds() ? fresh : null;
    }

    /** Whether every reference still leads where it did. */
    public boolean holds() {
        for (Shape.Edge edge : shape.edges) {
            if (!(edge.field != null ? fieldsHold(edge) : elementsHold(edge))) {
                return false;
            }
        }
        return true;
    }

    private boolean replaceSingles(Object kernel) {
        IdentityQueue singles = new IdentityQueue();
        for (Shape.Node node : shape.nodes.subList(Shape.KERNEL, shape.nodes.size())) {
            if (!node.single) {
                break;
            }
            Object object = node.origin == null ? kernel
                    : node.origin.field.getReference(objects(node.origin.source)[0]);
            if (object != objects(node)[0] && !canReplace(node, object)
                    || singles.find(object) >= 0) {
                return false;
            }
            singles.add(object, 0);
            objects[node.number] = new Object[] {object};
        }
        return true;
    }

    /** Only a full walk can tell that a newcomer is in no pool of its class. */
    private static boolean canReplace(Shape.Node node, Object object) {
        return object != null && Shape.classOf(object) == node.type && !node.classIsPooled
                && node.fixedLength < 0;
    }

    private boolean fieldsHold(Shape.Edge edge) {
        int count = handles(edge).count;
        long cost = (long) Chunks.OBJECT_COST * count;
        return edge.source.single ? fieldsHold(edge, 0, 1)
                : Chunks.run(count, cost, (from, to) -> fieldsHold(edge, from, to));
    }

    private boolean fieldsHold(Shape.Edge edge, int from, int to) {
        Object[] holders = objects(edge.source);
        int[] expected = handles(edge).items;
        for (int i = from; i < to; i++) {
            if (edge.field.getReference(holders[i]) != object(expected[i])) {
                return false;
            }
        }
        return true;
    }

    private boolean elementsHold(Shape.Edge edge) {
        Object[] arrays = objects(edge.source);
        int[] starts = offsets(edge.source);
        int total = handles(edge).count;
        if (elementCount(edge.source) != total) {
            return false;
        }
        return Chunks.run(total, 2L * total, (from, to) -> {
            int at = from;
            for (int array = lastStartBefore(starts, from); at < to; array++) {
                int end = Math.min(to, starts[array + 1]);
                if (end > at && !hold(edge, (Object[]) arrays[array], starts[array], at, end)) {
                    return false;
                }
                at = Math.max(at, end);
            }
            return true;
        });
    }

    private static int lastStartBefore(int[] starts, int position) {
        int found = Arrays.binarySearch(starts, position);
        return found >= 0 ? found : -found - 2;
    }

    /** Positions count among the elements of all arrays, of which this one is at {@code start}. */
    private boolean hold(Shape.Edge edge, Object[] array, int start, int from, int to) {
        int[] expected = handles(edge).items;
        Object[] inOrder = edge.inOrder ? objects(edge.targets.get(0)) : null;
        for (int at = from; at < to; at++) {
            if (array[at - start] != (inOrder != null ? inOrder[at] : object(expected[at]))) {
                return false;
            }
        }
        return true;
    }

    private int[] addUpLengths(Shape.Node node) throws DeviceException {
        int[] starts = new int[count(node) + 1];
        for (int i = 0; i < count(node); i++) {
            starts[i + 1] = starts[i] + Shape.lengthOf(objects(node)[i]);
            if (starts[i + 1] < 0) {
                throw new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT, "the arrays "
                        + node.path + " have over " + Integer.MAX_VALUE + " elements together");
            }
        }
        return starts;
    }
}
