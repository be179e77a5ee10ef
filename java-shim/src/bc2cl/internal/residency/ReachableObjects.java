package bc2cl.internal.residency;

import bc2cl.internal.fields.HostField;
import bc2cl.internal.shape.IdentityQueue;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The objects and arrays that some arrays of objects lead to, along the fields that kernels follow.
 * A program puts and gets them through those arrays, even if they went to the device through
 * another. An array that is named itself belongs to no other.
 */
final class ReachableObjects {
    private final Set<Object> roots = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private final Collection<HostField> followed;
    private final Predicate<Object> isNamed;
    /** Null until a resident that came through other arrays makes the walk necessary. */
    private IdentityQueue reached;

    /** Ignores arrays of primitives. */
    ReachableObjects(Collection<Object> rows, Collection<HostField> followed,
            Predicate<Object> isNamed) {
        rows.stream().filter(Object[].class::isInstance).forEach(roots::add);
        this.followed = followed;
        this.isNamed = isNamed;
    }

    /** Their positions among a resident's objects. */
    BitSet in(ResidentBuffer resident) {
        BitSet found = new BitSet();
        if (roots.isEmpty() || resident.roots.isEmpty()) {
            return found;
        }
        boolean cameThroughThese = roots.containsAll(resident.roots);
        if (cameThroughThese && resident.field() != null) {
            found.set(0, resident.objectCount);
            return found;
        }
        for (int i = 0; i < resident.objectCount; i++) {
            Object object = resident.objects[i];
            found.set(i, cameThroughThese ? !isNamed.test(object) : walk().find(object) >= 0);
        }
        return found;
    }

    private IdentityQueue walk() {
        if (reached == null) {
            reached = new IdentityQueue();
            roots.forEach(root -> reached.add(root, 0));
            for (int next = 0; next < reached.size(); next++) {
                visit(reached.object(next));
            }
        }
        return reached;
    }

    private void visit(Object object) {
        if (object instanceof Object[]) {
            Object[] elements = (Object[]) object;
            for (int i = 0; i < elements.length; i++) {
                reached.prepare(elements, i);
                reach(elements[i]);
            }
        }
        for (HostField field : followed) {
            if (field.owner.isInstance(object)) {
                reach(field.getReference(object));
            }
        }
    }

    private void reach(Object object) {
        if (object != null && reached.find(object) < 0
                && !(object.getClass().isArray() && isNamed.test(object))) {
            reached.add(object, 0);
        }
    }
}
