package bc2cl.internal.shape;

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
 * down, all references of its type lead to the same object pools, one for each class.
 */
final class Widening {
    private Widening() {}

    static void apply(List<ObjectSet> sets, Set<Class<?>> recursiveTypes) {
        Map<ObjectSet.Slot, List<ObjectSet.Slot>> byTop = new LinkedHashMap<>();
        for (ObjectSet set : sets) {
            for (ObjectSet.Slot slot : set.slots) {
                // References of type Object, as generics have them, need have nothing in common.
                if (slot.declaredType != Object.class
                        && recursiveTypes.contains(slot.declaredType)) {
                    byTop.computeIfAbsent(top(slot), key -> new ArrayList<>()).add(slot);
                }
            }
        }
        for (List<ObjectSet.Slot> structure : byTop.values()) {
            if (structure.size() > 1) {
                unite(structure);
            }
        }
    }

    /** The first slot of the same type on the path to this one. */
    private static ObjectSet.Slot top(ObjectSet.Slot slot) {
        ObjectSet.Slot top = slot;
        for (ObjectSet.Slot above = slot; above != null; above = above.owner.origin) {
            top = above.declaredType == slot.declaredType ? above : top;
        }
        return top.current();
    }

    private static void unite(List<ObjectSet.Slot> structure) {
        Map<Class<?>, ObjectSet> pools = new LinkedHashMap<>();
        boolean holdsNull = false;
        for (ObjectSet.Slot slot : structure) {
            holdsNull |= slot.current().holdsNull;
            for (ObjectSet target : new ArrayList<>(slot.current().targets.values())) {
                ObjectSet.merge(pools.computeIfAbsent(target.type, type -> target), target);
            }
        }
        for (ObjectSet.Slot slot : structure) {
            slot.current().holdsNull |= holdsNull;
            for (ObjectSet pool : pools.values()) {
                pool.current().pooled = true;
                ObjectSet.merge(slot.current().targets.computeIfAbsent(pool.type, type -> pool),
                        pool);
            }
        }
    }
}
