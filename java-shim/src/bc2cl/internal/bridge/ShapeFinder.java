package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the most precise shape of an instance, in one breadth-first walk along the followed fields.
 *
 * <p>Each path gets a group of its own, so that the translator can tell {@code a[][]} from
 * {@code b[][]}. Groups merge when they share an object, and a path that comes to a class for the
 * second time folds back, so that a list or a tree of any size is one group for each class.
 */
final class ShapeFinder {
    private final Object kernel;
    private final List<HostField> followed;
    private final List<Group> groups = new ArrayList<>();
    /** Marked with the numbers of their groups. */
    private final IdentityQueue objects = new IdentityQueue();
    private final Map<Class<?>, Group> valueGroups = new HashMap<>();
    /** The declared types of the slots that have folded back. */
    private final Set<Class<?>> recursiveTypes = new HashSet<>();

    private ShapeFinder(Object kernel, List<HostField> followed) {
        this.kernel = kernel;
        this.followed = followed;
    }

    static Shape find(Object kernel, List<HostField> followed) {
        ShapeFinder finder = new ShapeFinder(kernel, followed);
        Group statics = finder.newGroup(null, null);
        Group instance = finder.newGroup(kernel.getClass(), null);
        finder.visit(statics, null);
        finder.visit(instance, kernel);
        for (int next = 0; next < finder.objects.size(); next++) {
            finder.visit(finder.groups.get(finder.objects.mark(next)), finder.objects.object(next));
        }
        Widening.apply(finder.groups, finder.recursiveTypes);
        Shape shape = ShapeBuilder.build(statics, instance);
        finder.objects.rewind();
        shape.trail.set(finder.objects);
        return shape;
    }

    /**
     * Which of these objects a field holds, and whether two fields hold the same, is data that
     * changes from call to call. One pool for each class keeps it out of the shape.
     */
    private static boolean isValueClass(Class<?> type) {
        return Enum.class.isAssignableFrom(type) || Primitive.ofBox(type) != null
                || type == String.class || type == Class.class;
    }

    private Group newGroup(Class<?> type, Group.Slot origin) {
        Group group = new Group(groups.size(), type, origin, followed);
        groups.add(group);
        return group;
    }

    private void visit(Group group, Object object) {
        for (Group.Slot slot : group.slots) {
            if (slot.field != null) {
                link(slot.current(), slot.field.getReference(object));
                continue;
            }
            Object[] elements = (Object[]) object;
            for (int i = 0; i < elements.length; i++) {
                objects.prepare(elements, i);
                link(slot.current(), elements[i]);
            }
        }
    }

    private void link(Group.Slot slot, Object object) {
        slot.references++;
        if (object == null || object == kernel) {
            slot.holdsNull |= object == null;
            slot.holdsKernel |= object == kernel;
            return;
        }
        int position = objects.find(object);
        Group home = position < 0 ? null : groups.get(objects.mark(position)).current();
        Class<?> type = Shape.classOf(object);
        Group target = slot.targets.get(type);
        if (target == null) {
            target = home != null ? home : groupBelow(slot, type);
            slot.targets.put(type, target);
        }
        if (home == null) {
            target.current().admit(object);
            objects.add(object, target.number);
        } else if (home != target.current()) {
            Group.merge(home, target);
        }
    }

    private Group groupBelow(Group.Slot slot, Class<?> type) {
        if (isValueClass(type)) {
            Group values = valueGroups.computeIfAbsent(type, key -> newGroup(type, slot));
            values.pooled = true;
            return values;
        }
        // The kernel's group has no origin and is skipped, since it must stay single.
        for (Group above = slot.owner; above.origin != null; above = above.origin.owner) {
            if (above.type == type) {
                recursiveTypes.add(slot.declaredType);
                return above;
            }
        }
        return newGroup(type, slot);
    }
}
