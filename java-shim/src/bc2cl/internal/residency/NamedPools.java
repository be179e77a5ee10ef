package bc2cl.internal.residency;

import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.shape.Shape;
import java.util.BitSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The object pools of a shape that only named arrays of objects lead to. Only those can be
 * resident: the program could change an object that it reaches in another way, without a put.
 */
final class NamedPools {
    private static final NamedPools NONE = new NamedPools(null);

    private final ObjectTable table;
    /** The nodes whose objects are all named arrays of objects. */
    private final BitSet named = new BitSet();
    private final BitSet included = new BitSet();

    private NamedPools(ObjectTable table) {
        this.table = table;
    }

    static NamedPools of(ObjectTable table, Predicate<Object> isNamed) {
        return table.shape.hasPools() ? new NamedPools(table).find(isNamed) : NONE;
    }

    private NamedPools find(Predicate<Object> isNamed) {
        for (Shape.Node node : table.shape.nodes) {
            if (node.isArray() && holdsNamedObjects(node, isNamed)) {
                named.set(node.number);
            }
        }
        included.or(reach(named));
        for (boolean changed = !included.isEmpty(); changed;) {
            changed = false;
            for (Shape.Edge edge : table.shape.edges) {
                if (!named.get(edge.source.number) && !includes(edge.source)) {
                    changed |= excludeTargets(edge);
                }
            }
        }
        return this;
    }

    boolean includes(Shape.Node node) {
        return included.get(node.number);
    }

    /** Adds the named arrays that lead to a node that is included; none for any other. */
    void addRoots(Shape.Node node, Set<Object> roots) {
        if (!includes(node)) {
            return;
        }
        for (int at = named.nextSetBit(0); at >= 0; at = named.nextSetBit(at + 1)) {
            BitSet root = new BitSet();
            root.set(at);
            Shape.Node arrays = table.shape.nodes.get(at);
            for (int i = reach(root).get(node.number) ? table.count(arrays) : 0; i > 0; i--) {
                roots.add(table.objects(arrays)[i - 1]);
            }
        }
    }

    private boolean holdsNamedObjects(Shape.Node node, Predicate<Object> isNamed) {
        Class<?> element = node.type.getComponentType();
        boolean all = !element.isPrimitive() && !element.isArray();
        for (int i = 0; all && i < table.count(node); i++) {
            all = isNamed.test(table.objects(node)[i]);
        }
        return all;
    }

    private boolean excludeTargets(Shape.Edge edge) {
        boolean any = false;
        for (Shape.Node target : edge.targets) {
            any |= includes(target);
            included.clear(target.number);
        }
        return any;
    }

    /** The pools that these nodes lead to. */
    private BitSet reach(BitSet from) {
        BitSet reached = new BitSet();
        for (int before = -1; !from.isEmpty() && before < reached.cardinality();) {
            before = reached.cardinality();
            for (Shape.Edge edge : table.shape.edges) {
                if (from.get(edge.source.number) || reached.get(edge.source.number)) {
                    edge.targets.stream().filter(target -> !target.single)
                            .forEach(target -> reached.set(target.number));
                }
            }
        }
        return reached;
    }
}
