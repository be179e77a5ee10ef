package bc2cl.internal.shape;

import bc2cl.internal.fields.HostField;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The objects that will become one node of a shape. Sets form a union-find structure, as in
 * Steensgaard's points-to analysis: merging two also merges what their fields lead to, class by
 * class.
 */
final class ObjectSet {
    final int number;
    /** Null for the statics. */
    final Class<?> type;
    /** The slot through which this set was first reached; null for the statics and the kernel. */
    final Slot origin;
    /** The same fields in the same order for every set of a class. */
    final List<Slot> slots = new ArrayList<>();
    /** Whether this becomes an object pool even if it has only one object. */
    boolean pooled;
    /** Whether an optional field leads here. Set once no more sets merge. */
    boolean mayBeAbsent;
    int count;
    int shortest = Integer.MAX_VALUE;
    int longest;
    private ObjectSet mergedInto;

    /** What was found in one field, or among the elements. */
    static final class Slot {
        final ObjectSet owner;
        /** Null for elements. */
        final HostField field;
        final Class<?> declaredType;
        /** By class. A target may have been merged since: see {@link ObjectSet#current}. */
        final Map<Class<?>, ObjectSet> targets = new LinkedHashMap<>();
        boolean holdsNull;
        boolean holdsKernel;
        long references;

        Slot(ObjectSet owner, HostField field) {
            this.owner = owner;
            this.field = field;
            declaredType = field != null ? field.type : owner.type.getComponentType();
        }

        /** The same slot of the set that the owner is now a part of. */
        Slot current() {
            return owner.mergedInto == null ? this
                    : owner.current().slots.get(owner.slots.indexOf(this));
        }
    }

    ObjectSet(int number, Class<?> type, Slot origin, List<HostField> followed) {
        this.number = number;
        this.type = type;
        this.origin = origin;
        if (type != null && Object[].class.isAssignableFrom(type)) {
            slots.add(new Slot(this, null));
        }
        for (HostField field : followed) {
            if (type == null ? field.isStatic
                    : !field.isStatic && field.owner.isAssignableFrom(type)) {
                slots.add(new Slot(this, field));
            }
        }
    }

    /** The set that this one is now a part of. */
    ObjectSet current() {
        ObjectSet set = this;
        while (set.mergedInto != null) {
            if (set.mergedInto.mergedInto != null) {
                set.mergedInto = set.mergedInto.mergedInto;
            }
            set = set.mergedInto;
        }
        return set;
    }

    void add(Object object) {
        count++;
        if (type.isArray()) {
            shortest = Math.min(shortest, Shape.lengthOf(object));
            longest = Math.max(longest, Shape.lengthOf(object));
        }
    }

    static void merge(ObjectSet first, ObjectSet second) {
        Deque<ObjectSet> pairs = new ArrayDeque<>();
        pairs.add(first);
        pairs.add(second);
        while (!pairs.isEmpty()) {
            ObjectSet left = pairs.remove().current();
            ObjectSet right = pairs.remove().current();
            if (left.number < right.number) {
                left.absorb(right, pairs);
            } else if (right != left) {
                right.absorb(left, pairs);
            }
        }
    }

    private void absorb(ObjectSet other, Deque<ObjectSet> pairs) {
        other.mergedInto = this;
        pooled |= other.pooled;
        count += other.count;
        shortest = Math.min(shortest, other.shortest);
        longest = Math.max(longest, other.longest);
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            Slot absorbed = other.slots.get(i);
            slot.holdsNull |= absorbed.holdsNull;
            slot.holdsKernel |= absorbed.holdsKernel;
            slot.references += absorbed.references;
            for (ObjectSet target : absorbed.targets.values()) {
                ObjectSet existing = slot.targets.putIfAbsent(target.type, target);
                if (existing != null) {
                    pairs.add(existing);
                    pairs.add(target);
                }
            }
        }
    }
}
