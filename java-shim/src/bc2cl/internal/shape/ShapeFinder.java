package bc2cl.internal.shape;

import bc2cl.internal.fields.HostField;
import bc2cl.internal.support.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the most precise shape of an instance, in one breadth-first walk along the followed fields.
 *
 * <p>Each path gets a set of its own, so that the translator can tell {@code a[][]} from
 * {@code b[][]}. Sets merge when they share an object. A path that comes to a class for the second
 * time returns to that class's set, so that a list or a tree of any size has one set for each
 * class.
 *
 * <p>Each instance is checked against its shape anyway, by {@link ObjectTableBuilder}. So a shape
 * may be guessed from a {@link Sample} of each long array, which spares all walks but that one.
 */
public final class ShapeFinder {
    private final Object kernel;
    private final List<HostField> followed;
    private final List<ObjectSet> sets = new ArrayList<>();
    /** The value of each object is the number of its set. */
    private final IdentityQueue objects = new IdentityQueue();
    private final Map<Class<?>, ObjectSet> valueSets = new HashMap<>();
    /** The declared types of the slots through which a path has returned to an earlier set. */
    private final Set<Class<?>> recursiveTypes = new HashSet<>();
    private final boolean mayGuess;
    private boolean hasGuessed;

    private ShapeFinder(Object kernel, List<HostField> followed, boolean mayGuess) {
        this.mayGuess = mayGuess;
        this.kernel = kernel;
        this.followed = followed;
    }

    public static Shape find(Object kernel, List<HostField> followed) {
        return find(kernel, followed, false, Collections.emptySet());
    }

    /**
     * The instance need not fit the result if that {@link Shape#isGuess}. The fields of primitive
     * arrays whose keys are optional may be null or not, whichever they are now.
     */
    public static Shape find(Object kernel, List<HostField> followed, boolean mayGuess,
            Set<String> optional) {
        ShapeFinder finder = new ShapeFinder(kernel, followed, mayGuess);
        ObjectSet statics = finder.newSet(null, null);
        ObjectSet instance = finder.newSet(kernel.getClass(), null);
        finder.visit(statics, null);
        finder.visit(instance, kernel);
        for (int next = 0; next < finder.objects.size(); next++) {
            finder.visit(finder.sets.get(finder.objects.value(next)), finder.objects.object(next));
        }
        Widening.apply(finder.sets, finder.recursiveTypes);
        finder.makeOptional(optional);
        Shape shape = ShapeBuilder.build(statics, instance);
        shape.isGuess = finder.hasGuessed;
        if (!shape.isGuess) {
            finder.objects.rewind();
            shape.firstWalk.set(finder.objects);
        }
        return shape;
    }

    /**
     * Which enum constant, box, string or class a field holds, and whether two fields hold the
     * same, changes from call to call. One object pool for each such class keeps that out of the
     * shape.
     */
    private static boolean isValueClass(Class<?> type) {
        return Enum.class.isAssignableFrom(type) || Primitive.ofBox(type) != null
                || type == String.class || type == Class.class;
    }

    private ObjectSet newSet(Class<?> type, ObjectSet.Slot origin) {
        ObjectSet set = new ObjectSet(sets.size(), type, origin, followed);
        sets.add(set);
        return set;
    }

    private void makeOptional(Set<String> optional) {
        for (ObjectSet set : new ArrayList<>(sets)) {
            for (ObjectSet.Slot slot : set.current().slots) {
                if (slot.field == null || !optional.contains(slot.field.key)) {
                    continue;
                }
                slot.holdsNull = true;
                if (slot.targets.isEmpty()) {
                    ObjectSet absent = newSet(slot.declaredType, slot);
                    absent.add(Shape.emptyArray(absent.type));
                    slot.targets.put(absent.type, absent);
                }
                slot.targets.get(slot.declaredType).current().mayBeAbsent = true;
            }
        }
    }

    private void visit(ObjectSet set, Object object) {
        for (ObjectSet.Slot slot : set.slots) {
            if (slot.field != null) {
                link(slot.current(), slot.field.getReference(object));
                continue;
            }
            Object[] elements = (Object[]) object;
            if (mayGuess && elements.length >= Sample.LONG_ARRAY) {
                elements = Sample.of(elements);
                hasGuessed = true;
            }
            for (int i = 0; i < elements.length; i++) {
                objects.prefetch(elements, i);
                link(slot.current(), elements[i]);
            }
        }
    }

    private void link(ObjectSet.Slot slot, Object object) {
        slot.references++;
        if (object == null || object == kernel) {
            slot.holdsNull |= object == null;
            slot.holdsKernel |= object == kernel;
            return;
        }
        int position = objects.find(object);
        ObjectSet existing = position < 0 ? null : sets.get(objects.value(position)).current();
        Class<?> type = Shape.classOf(object);
        ObjectSet target = slot.targets.get(type);
        if (target == null) {
            target = existing != null ? existing : setBelow(slot, type);
            slot.targets.put(type, target);
        }
        if (existing == null) {
            target.current().add(object);
            objects.add(object, target.number);
        } else if (existing != target.current()) {
            ObjectSet.merge(existing, target);
        }
    }

    private ObjectSet setBelow(ObjectSet.Slot slot, Class<?> type) {
        if (isValueClass(type)) {
            ObjectSet values = valueSets.computeIfAbsent(type, key -> newSet(type, slot));
            values.pooled = true;
            return values;
        }
        // The kernel's set has no origin and is skipped, since it must stay single.
        for (ObjectSet above = slot.owner; above.origin != null; above = above.origin.owner) {
            if (above.type == type) {
                recursiveTypes.add(slot.declaredType);
                return above;
            }
        }
        return newSet(type, slot);
    }
}
