package bc2cl.internal.shape;

import bc2cl.internal.fields.HostField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns finished object sets into a shape, whose numbering does not depend on the data's order. */
final class ShapeBuilder {
    private final Shape shape = new Shape();
    /** By the number of their node. */
    private final List<ObjectSet> sets = new ArrayList<>();
    private final Map<ObjectSet, Shape.Node> nodes = new HashMap<>();

    private ShapeBuilder() {}

    static Shape build(ObjectSet statics, ObjectSet kernel) {
        ShapeBuilder builder = new ShapeBuilder();
        builder.node(statics, null, null).single = true;
        builder.node(kernel, null, null).single = true;
        // Both loops also meet the nodes that they add.
        for (int next = 0; next < builder.sets.size(); next++) {
            builder.addSinglesBelow(builder.shape.nodes.get(next));
        }
        for (int next = 0; next < builder.sets.size(); next++) {
            builder.addEdges(builder.shape.nodes.get(next));
        }
        builder.describeNodes();
        builder.describeEdges();
        return builder.shape;
    }

    /** The source is null for the first two nodes, and the field for elements. */
    private Shape.Node node(ObjectSet set, Shape.Node source, HostField field) {
        if (!nodes.containsKey(set)) {
            Shape.Node node = source == null ? new Shape.Node(sets.size(), set.type, "", "")
                    : new Shape.Node(sets.size(), set.type, path(source, field),
                            source.key + (field == null ? "[]" : field.key));
            nodes.put(set, node);
            shape.nodes.add(node);
            sets.add(set);
        }
        return nodes.get(set);
    }

    private void addSinglesBelow(Shape.Node source) {
        for (ObjectSet.Slot slot : sets.get(source.number).slots) {
            for (ObjectSet target : targets(slot)) {
                if (slot.field != null && target.count == 1 && !target.pooled) {
                    node(target, source, slot.field).single = true;
                }
            }
        }
    }

    private void addEdges(Shape.Node source) {
        for (ObjectSet.Slot slot : sets.get(source.number).slots) {
            Shape.Edge edge = new Shape.Edge(shape.edges.size(), source, slot.field);
            shape.edges.add(edge);
            source.edges.add(edge);
            edge.nullable = slot.holdsNull;
            if (slot.holdsKernel) {
                edge.targets.add(shape.nodes.get(Shape.KERNEL));
            }
            for (ObjectSet set : targets(slot)) {
                Shape.Node target = node(set, source, slot.field);
                edge.targets.add(target);
                target.isNeverResident |= slot.field != null && slot.field.isNeverResident();
                target.hasAtomicElements |= slot.field != null && slot.field.holdsAtomicElements();
                if (target.single && target.origin == null && slot.field != null) {
                    target.origin = edge;
                }
                if (target.single && target.isArray() && source.number == Shape.STATICS
                        && slot.field.isFinal()) {
                    target.fixedLength = set.longest;
                }
            }
        }
    }

    private void describeNodes() {
        Set<Class<?>> pooled = new HashSet<>();
        for (Shape.Node node : shape.nodes) {
            ObjectSet set = sets.get(node.number);
            node.mayBeAbsent = set.mayBeAbsent;
            if (!node.single) {
                pooled.add(node.type);
                node.even = node.isArray() && set.shortest == set.longest;
            }
        }
        for (Shape.Node node : shape.nodes) {
            node.classIsPooled = pooled.contains(node.type);
        }
    }

    /** Objects are numbered as they are met, so the only edge into a pool meets them in order. */
    private void describeEdges() {
        int[] waysIn = new int[sets.size()];
        for (Shape.Edge edge : shape.edges) {
            for (Shape.Node target : edge.targets) {
                waysIn[target.number]++;
            }
        }
        for (Shape.Edge edge : shape.edges) {
            if (edge.field == null && edge.targets.size() == 1 && !edge.nullable) {
                Shape.Node target = edge.targets.get(0);
                ObjectSet pool = sets.get(target.number);
                long references = sets.get(edge.source.number).slots.get(0).references;
                edge.inOrder = !target.single && !pool.pooled && waysIn[target.number] == 1
                        && references == pool.count;
            }
        }
    }

    private static List<ObjectSet> targets(ObjectSet.Slot slot) {
        List<ObjectSet> targets = new ArrayList<>();
        for (ObjectSet target : slot.targets.values()) {
            targets.add(target.current());
        }
        targets.sort(Comparator.comparing(target -> target.type.getName()));
        return targets;
    }

    private static String path(Shape.Node source, HostField field) {
        if (field == null) {
            return source.path + "[]";
        }
        String holder = field.isStatic ? field.owner.getName() : source.path;
        return holder + (holder.isEmpty() ? "" : ".") + field.name;
    }
}
