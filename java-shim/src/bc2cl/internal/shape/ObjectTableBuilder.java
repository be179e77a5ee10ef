package bc2cl.internal.shape;

import bc2cl.internal.fields.Chunks;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.support.IntList;
import java.util.Arrays;

/** Walks an instance along the edges of a shape, and gives each object its node and index. */
public final class ObjectTableBuilder {
    private final Shape shape;
    private final int tagBits;
    private final Object kernel;
    /** Each object's value is its handle. A node's objects are in the order of their indices. */
    private final IdentityQueue queue;
    private final Object[][] objects;
    private final int[] counts;
    private final IntList[] handles;

    private ObjectTableBuilder(Shape shape, int tagBits, Object kernel) {
        this.shape = shape;
        this.tagBits = tagBits;
        this.kernel = kernel;
        IdentityQueue walk = shape.firstWalk.get() != null ? shape.firstWalk.getAndSet(null) : null;
        queue = walk != null ? walk : new IdentityQueue();
        objects = new Object[shape.nodes.size()][];
        counts = new int[objects.length];
        for (int node = 0; node < objects.length; node++) {
            objects[node] = new Object[1];
        }
        objects[Shape.KERNEL][0] = kernel;
        counts[Shape.STATICS] = 1;
        counts[Shape.KERNEL] = 1;
        handles = new IntList[shape.edges.size()];
        for (int edge = 0; edge < handles.length; edge++) {
            handles[edge] = new IntList(1);
        }
    }

    /** Null if the instance does not fit the shape. */
    public static ObjectTable build(Shape shape, int tagBits, Object kernel)
            throws DeviceException {
        ObjectTableBuilder builder = new ObjectTableBuilder(shape, tagBits, kernel);
        return builder.walk() && builder.completeSingles()
                ? new ObjectTable(shape, tagBits, builder.objects, builder.counts, builder.handles)
                : null;
    }

    private boolean walk() throws DeviceException {
        boolean fits = visit(Shape.STATICS, null) && visit(Shape.KERNEL, kernel);
        for (int next = 0; fits && next < queue.size(); next++) {
            fits = visit(nodeOf(queue.value(next)), queue.object(next));
        }
        return fits;
    }

    /** False if one is missing that nothing may stand in for. */
    private boolean completeSingles() {
        for (Shape.Node node : shape.nodes) {
            if (node.single && counts[node.number] == 0) {
                if (!node.mayBeAbsent) {
                    return false;
                }
                objects[node.number][counts[node.number]++] = Shape.emptyArray(node.type);
            }
        }
        return true;
    }

    private int nodeOf(int handle) {
        return handle & (1 << tagBits) - 1;
    }

    private boolean visit(int node, Object object) throws DeviceException {
        for (Shape.Edge edge : shape.nodes.get(node).edges) {
            if (!(edge.field != null ? link(edge, edge.field.getReference(object))
                    : linkAll(edge, (Object[]) object))) {
                return false;
            }
        }
        return true;
    }

    private boolean linkAll(Shape.Edge edge, Object[] elements) throws DeviceException {
        if (edge.inOrder && edge.targets.get(0).allowsRepeats) {
            return linkAllAsNew(edge, elements);
        }
        for (int i = 0; i < elements.length; i++) {
            queue.prefetch(elements, i);
            if (!link(edge, elements[i])) {
                return false;
            }
        }
        return true;
    }

    /** Skips the queue, whose identity hashes cost more than all the rest of a call. */
    private boolean linkAllAsNew(Shape.Edge edge, Object[] elements) throws DeviceException {
        Shape.Node node = edge.targets.get(0);
        int first = reserve(node, elements.length);
        Object[] pool = objects[node.number];
        System.arraycopy(elements, 0, pool, first, elements.length);
        int[] found = handles[edge.number].extend(elements.length);
        return Chunks.run(elements.length, 2L * elements.length, (from, to) -> {
            for (int index = first + from; index < first + to; index++) {
                if (pool[index] == null || Shape.classOf(pool[index]) != node.type) {
                    return false;
                }
                found[index] = index << tagBits | node.number;
            }
            return true;
        });
    }

    private boolean link(Shape.Edge edge, Object object) throws DeviceException {
        IntList found = handles[edge.number];
        if (object == null) {
            found.add(0);
            return edge.nullable;
        }
        Shape.Node target = edge.target(Shape.classOf(object), object == kernel);
        if (target == null || object == kernel) {
            found.add(Shape.KERNEL);
            return target != null;
        }
        int position = queue.find(object);
        if (position >= 0) {
            found.add(queue.value(position));
            return nodeOf(queue.value(position)) == target.number && !edge.inOrder;
        }
        if (!hasRoomFor(target, object)) {
            return false;
        }
        found.add(add(target, object));
        return true;
    }

    private boolean hasRoomFor(Shape.Node node, Object object) {
        if (counts[node.number] == 0) {
            return node.fixedLength < 0 || node.fixedLength == Shape.lengthOf(object);
        }
        return !node.single && (!node.even
                || Shape.lengthOf(object) == Shape.lengthOf(objects[node.number][0]));
    }

    private int add(Shape.Node node, Object object) throws DeviceException {
        int index = reserve(node, 1);
        objects[node.number][index] = object;
        int handle = index << tagBits | node.number;
        queue.add(object, handle);
        return handle;
    }

    /** Makes room for more objects in a node, and returns the index of the first. */
    private int reserve(Shape.Node node, int more) throws DeviceException {
        int first = counts[node.number];
        long most = Math.min(1L << Integer.SIZE - tagBits, Integer.MAX_VALUE);
        if (more > most - first) {
            throw new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT, node.path
                    + " leads to more than the " + most + " objects that this kernel can number");
        }
        counts[node.number] += more;
        if (first + more > objects[node.number].length) {
            objects[node.number] = Arrays.copyOf(objects[node.number],
                    Math.max(first + more, IntList.grown(first)));
        }
        return first;
    }
}
