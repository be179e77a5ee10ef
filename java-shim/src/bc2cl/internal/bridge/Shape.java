package bc2cl.internal.bridge;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The Java form of {@code struct shape}, which codegen/types/shape.h explains. Immutable once
 * {@link ShapeFinder} has returned it. The single nodes come first, each after the one that leads
 * to it; a node that is not single is a <i>pool</i>.
 */
final class Shape {
    static final int STATICS = 0;
    static final int KERNEL = 1;

    final List<Node> nodes = new ArrayList<>();
    final List<Edge> edges = new ArrayList<>();
    /** The walk that found this shape, until the first {@link Placer} follows in its steps. */
    final AtomicReference<IdentityQueue> trail = new AtomicReference<>();

    /** Objects of one class. */
    static final class Node {
        final int number;
        /** Null for the statics. */
        final Class<?> type;
        /** The first path that leads here, such as {@code image.rows[]}. */
        final String path;
        /** The same, in a form that tells fields of one name apart. */
        final String key;
        final List<Edge> edges = new ArrayList<>();
        boolean single;
        boolean even;
        int fixedLength = -1;
        /** Of a single node other than the first two: a field of an earlier one that holds it. */
        Edge origin;
        /** Whether some pool has this node's class. */
        boolean classIsPooled;
        /** Whether a field that {@link HostField#travels} leads here. */
        boolean travels;

        Node(int number, Class<?> type, String path, String key) {
            this.number = number;
            this.type = type;
            this.path = path;
            this.key = key;
        }

        boolean isArray() {
            return type != null && type.isArray();
        }

        /** The edge of a field, or for null that of the elements. */
        Edge edge(HostField field) {
            for (Edge edge : edges) {
                if (edge.field == field) {
                    return edge;
                }
            }
            return null;
        }
    }

    /** Where a field or an array's elements lead: to the kernel, and to one node of each class. */
    static final class Edge {
        final int number;
        final Node source;
        /** Null for elements. */
        final HostField field;
        final List<Node> targets = new ArrayList<>();
        boolean nullable;
        boolean inOrder;

        Edge(int number, Node source, HostField field) {
            this.number = number;
            this.source = source;
            this.field = field;
        }

        /** Null if this edge leads to no such object. */
        Node target(Class<?> type, boolean isKernel) {
            for (Node target : targets) {
                if (target.type == type && target.number == KERNEL == isKernel) {
                    return target;
                }
            }
            return null;
        }
    }

    /** The class of the nodes that may hold this object. */
    static Class<?> classOf(Object object) {
        if (object instanceof DirectMemory) {
            return ((DirectMemory) object).element.arrayType;
        }
        return object instanceof Buffer ? BufferKind.classOf((Buffer) object) : object.getClass();
    }

    /** Of an object whose node is one of arrays. */
    static int lengthOf(Object array) {
        return array instanceof DirectMemory ? ((DirectMemory) array).length
                : Array.getLength(array);
    }

    boolean hasPools() {
        return !nodes.get(nodes.size() - 1).single;
    }

    /** Whether both, found along the same fields, are the same in all but their paths. */
    boolean sameAs(Shape other) {
        return flatten().equals(other.flatten());
    }

    /** As jni/translator.c reads it. A field is its owner, its staticness, and two of the texts. */
    int[] encode(ClassTable classes, List<String> texts) {
        IntList code = new IntList(0);
        for (Object item : flatten()) {
            if (item instanceof HostField) {
                HostField field = (HostField) item;
                code.add(classes.id(field.owner));
                code.add(field.isStatic ? 1 : 0);
                Collections.addAll(texts, field.name, field.descriptor);
            } else if (item instanceof Boolean) {
                code.add((Boolean) item ? 1 : 0);
            } else {
                code.add(item instanceof Integer ? (Integer) item : classes.id((Class<?>) item));
            }
        }
        return code.items;
    }

    /** Every fact in a fixed order. Null, for no class or no field, is encoded as 0. */
    private List<Object> flatten() {
        List<Object> items = new ArrayList<>();
        items.add(nodes.size());
        for (Node node : nodes) {
            Collections.addAll(items, node.type, node.single, node.even, node.fixedLength,
                    node.edges.size());
            for (Edge edge : node.edges) {
                Collections.addAll(items, edge.field, edge.nullable, edge.inOrder,
                        edge.targets.size());
                for (Node target : edge.targets) {
                    items.add(target.number);
                }
            }
        }
        return items;
    }
}
