package bc2cl.internal.shape;

import bc2cl.internal.classes.ClassTable;
import bc2cl.internal.fields.BufferKind;
import bc2cl.internal.fields.DirectMemory;
import bc2cl.internal.fields.HostField;
import bc2cl.internal.jni.Shared.ShapeNode;
import bc2cl.internal.support.IntList;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The Java form of {@code struct shape}, which codegen/types/shape.h explains. Immutable once it
 * has been translated. The single nodes come first, each after the one that leads to it. A node
 * that is not single is an <i>object pool</i>.
 */
public final class Shape {
    static final int STATICS = ShapeNode.STATICS;
    public static final int KERNEL = ShapeNode.KERNEL;

    public final List<Node> nodes = new ArrayList<>();
    public final List<Edge> edges = new ArrayList<>();
    /** Whether this comes from only some of an instance's objects. */
    public boolean isGuess;
    /** The queue that found this shape, whose hash table the first ObjectTableBuilder reuses. */
    final AtomicReference<IdentityQueue> firstWalk = new AtomicReference<>();

    /** Objects of one class. */
    public static final class Node {
        public final int number;
        /** Null for the statics. */
        public final Class<?> type;
        /** The first path that leads here, such as {@code image.rows[]}. */
        final String path;
        /** The path, in a form that tells fields of one name apart. */
        public final String key;
        final List<Edge> edges = new ArrayList<>();
        public boolean single;
        /** Whether an empty array stands in for a single one while its fields are null. */
        boolean mayBeAbsent;
        boolean even;
        int fixedLength = -1;
        /** For a single node after the kernel's: a field of an earlier node that holds it. */
        public Edge origin;
        /** Whether the kernel neither changes these objects nor compares their identity. */
        private boolean isOnlyRead;
        /** Whether an object may have several indices, so that none need be told from another. */
        boolean allowsRepeats;
        /** Whether some pool has this node's class. */
        boolean classIsPooled;
        /** Whether a field that {@link HostField#isNeverResident} leads here. */
        public boolean isNeverResident;
        /** Whether a field that {@link HostField#holdsAtomicElements} leads here. */
        public boolean hasAtomicElements;

        Node(int number, Class<?> type, String path, String key) {
            this.number = number;
            this.type = type;
            this.path = path;
            this.key = key;
        }

        public boolean isArray() {
            return type != null && type.isArray();
        }

        /** The edge of a field, or of the array's elements if the field is null. */
        public Edge edge(HostField field) {
            for (Edge edge : edges) {
                if (edge.field == field) {
                    return edge;
                }
            }
            return null;
        }
    }

    /** Where a field or an array's elements lead: to the kernel, and to one node of each class. */
    public static final class Edge {
        /** Its position among the shape's edges. */
        int number;
        public final Node source;
        /** Null for elements. */
        public final HostField field;
        public final List<Node> targets = new ArrayList<>();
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

    /** The class that a node must have to hold this object. */
    static Class<?> classOf(Object object) {
        if (object instanceof DirectMemory) {
            return ((DirectMemory) object).element.arrayType;
        }
        return object instanceof Buffer ? BufferKind.classOf((Buffer) object) : object.getClass();
    }

    static Object emptyArray(Class<?> type) {
        return Array.newInstance(type.getComponentType(), 0);
    }

    /** The length of an array, or of the {@link DirectMemory} that stands for one. */
    public static int lengthOf(Object array) {
        return array instanceof DirectMemory ? ((DirectMemory) array).length
                : Array.getLength(array);
    }

    /**
     * Removes an edge that the kernel never reads, so that whatever it leads to fits the shape and
     * is not walked. A pool that only it led to stays, empty. The field of a single node is kept,
     * since a single node below it cannot be empty.
     */
    public void stopFollowing(Edge edge) {
        if (edge.field != null && edge.source.single) {
            return;
        }
        edge.source.edges.remove(edge);
        edges.remove(edge);
        for (int number = edge.number; number < edges.size(); number++) {
            edges.get(number).number = number;
        }
        findRepeatable();
    }

    /** Notes that the kernel neither changes the node's objects nor compares their identity. */
    public void ignoreIdentity(Node node) {
        if (!node.isOnlyRead) {
            node.isOnlyRead = true;
            findRepeatable();
        }
    }

    /**
     * A repeated object must lead nowhere, so that no walk grows. It must also be impossible for it
     * to be in a second node, where it might be changed, or resident in another buffer.
     */
    private void findRepeatable() {
        Map<Class<?>, Integer> waysIn = new HashMap<>();
        waysIn.put(nodes.get(KERNEL).type, 1);
        for (Edge edge : edges) {
            for (Node target : edge.targets) {
                waysIn.put(target.type, waysIn.getOrDefault(target.type, 0) + 1);
            }
        }
        for (Node node : nodes) {
            node.allowsRepeats = node.isOnlyRead && !node.isArray() && node.edges.isEmpty()
                    && waysIn.getOrDefault(node.type, 0) == 1;
        }
    }

    public boolean hasPools() {
        return !nodes.get(nodes.size() - 1).single;
    }

    /** The fields, of the kernel object or static, that hold one-dimensional arrays. */
    public List<Field> arrayFields() {
        List<Field> fields = new ArrayList<>();
        for (Edge edge : edges) {
            Class<?> element = edge.source.number > KERNEL ? null
                    : edge.field.type.getComponentType();
            if (element != null && !element.isArray()) {
                fields.add(edge.field.field);
            }
        }
        return fields;
    }

    /** The keys of the instance fields of single objects that are null primitive arrays. */
    public Set<String> nullArrayFields() {
        Set<String> keys = new HashSet<>();
        for (Edge edge : edges) {
            if (edge.field != null && edge.field.field != null && !edge.field.isStatic
                    && edge.source.single && edge.targets.isEmpty() && edge.field.type.isArray()
                    && edge.field.type.getComponentType().isPrimitive()) {
                keys.add(edge.field.key);
            }
        }
        return keys;
    }

    /** Whether two shapes that follow the same fields are equal, apart from their paths. */
    public boolean sameAs(Shape other) {
        return flatten().equals(other.flatten());
    }

    /** Encodes the shape for jni/translator.c. Each field's name and descriptor go to the texts. */
    public int[] encode(ClassTable classes, List<String> texts) {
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
