package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes one shape serve all trees of the same classes.
 *
 * <p>In a tree such as an expression, which class is found in which field differs from instance to
 * instance, and each difference would cost a translation. So from the top of a recursive structure
 * down, all references of its type lead to the same pools, one for each class.
 */
final class Widening {
    private Widening() {}

    static void apply(List<Group> groups, Set<Class<?>> recursiveTypes) {
        Map<Group.Slot, List<Group.Slot>> byTop = new LinkedHashMap<>();
        for (Group group : groups) {
            for (Group.Slot slot : group.slots) {
                // References of type Object, as generics have them, need have nothing in common.
                if (slot.declaredType != Object.class
                        && recursiveTypes.contains(slot.declaredType)) {
                    byTop.computeIfAbsent(top(slot), key -> new ArrayList<>()).add(slot);
                }
            }
        }
        for (List<Group.Slot> structure : byTop.values()) {
            if (structure.size() > 1) {
                unite(structure);
            }
        }
    }

    /** The first slot of the same type on the path to this one. */
    private static Group.Slot top(Group.Slot slot) {
        Group.Slot top = slot;
        for (Group.Slot above = slot; above != null; above = above.owner.origin) {
            top = above.declaredType == slot.declaredType ? above : top;
        }
        return top.current();
    }

    private static void unite(List<Group.Slot> structure) {
        Map<Class<?>, Group> pools = new LinkedHashMap<>();
        boolean holdsNull = false;
        for (Group.Slot slot : structure) {
            holdsNull |= slot.current().holdsNull;
            for (Group target : new ArrayList<>(slot.current().targets.values())) {
                Group.merge(pools.computeIfAbsent(target.type, type -> target), target);
            }
        }
        for (Group.Slot slot : structure) {
            slot.current().holdsNull |= holdsNull;
            for (Group pool : pools.values()) {
                pool.current().pooled = true;
                Group.merge(slot.current().targets.computeIfAbsent(pool.type, type -> pool), pool);
            }
        }
    }
}
