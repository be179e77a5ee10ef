package bc2cl.internal.shape;

import bc2cl.internal.fields.Chunks;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.support.IntList;
import java.util.Arrays;

/**
 * The node and index of each object of one instance, and the handle in each of its references.
 *
 * <p>Telling millions of objects apart is slow, so a table is reused between calls, and
 * {@link #refresh} only has to compare references. It never changes, so threads may share it.
 */
public final class ObjectTable {
    public final Shape shape;
    private final int tagBits;
    private final Object[][] objects;
    private final int[] counts;
    /** By edge: a handle for each object, or for each element of all arrays end to end. */
    private final IntList[] handles;
    /** By node; null except for pools of arrays. */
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

    /** The node's objects by index. The array may be longer than {@link #count}. */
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

    public int index(int handle) {
        return handle >>> tagBits;
    }

    /** Handle 0 gives null, which is the one "object" in the node of the statics. */
    public Object object(int handle) {
        return objects[tag(handle)][handle >>> tagBits];
    }

    /**
     * The table for an instance whose pools have the same objects in the same order as here, though
     * its single objects may be others. Null for any other instance.
     */
    public ObjectTable refresh(Object kernel) {
        ObjectTable fresh = new ObjectTable(this);
        return fresh.replaceSingles(kernel) && fresh.isCurrent() ? fresh : null;
    }

    /** Whether every reference still leads where it did. */
    public boolean isCurrent() {
        for (Shape.Edge edge : shape.edges) {
            if (!(edge.field != null ? fieldsMatch(edge) : elementsMatch(edge))) {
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
            if (object == null && node.mayBeAbsent && handles(node.origin).items[0] == 0) {
                continue;
            }
            if (object != objects(node)[0] && !canReplace(node, object)
                    || singles.find(object) >= 0) {
                return false;
            }
            singles.add(object, 0);
            objects[node.number] = new Object[] {object};
        }
        return true;
    }

    /** Only a full walk could tell that the new object is not also in a pool of its class. */
    private static boolean canReplace(Shape.Node node, Object object) {
        return object != null && Shape.classOf(object) == node.type && !node.classIsPooled
                && node.fixedLength < 0;
    }

    private boolean fieldsMatch(Shape.Edge edge) {
        int count = handles(edge).count;
        long cost = (long) Chunks.OBJECT_COST * count;
        return edge.source.single ? fieldsMatch(edge, 0, 1)
                : Chunks.run(count, cost, (from, to) -> fieldsMatch(edge, from, to));
    }

    private boolean fieldsMatch(Shape.Edge edge, int from, int to) {
        Object[] holders = objects(edge.source);
        int[] expected = handles(edge).items;
        for (int i = from; i < to; i++) {
            if (edge.field.getReference(holders[i]) != object(expected[i])) {
                return false;
            }
        }
        return true;
    }

    private boolean elementsMatch(Shape.Edge edge) {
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
                if (end > at && !matches(edge, (Object[]) arrays[array], starts[array], at, end)) {
                    return false;
                }
                at = Math.max(at, end);
            }
            return true;
        });
    }

    /** Among {@link #offsets}, an array that starts at the position, or else the last before it. */
    public static int lastStartBefore(int[] starts, int position) {
        int found = Arrays.binarySearch(starts, position);
        return found >= 0 ? found : -found - 2;
    }

    /** The positions count the elements of all arrays, among which this starts at {@code start}. */
    private boolean matches(Shape.Edge edge, Object[] array, int start, int from, int to) {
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
