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
 * The objects and arrays that some arrays of objects, the roots, lead to along the fields that
 * kernels follow. A put or get of the roots covers them, even if they were uploaded through another
 * array. It does not cover an array that is named itself.
 */
final class ReachableObjects {
    private final Set<Object> roots = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private final Collection<HostField> followed;
    private final Predicate<Object> isNamed;
    /** Null until a buffer with other roots makes the walk necessary. */
    private IdentityQueue reached;

    /** The roots are the arrays of objects among the rows. */
    ReachableObjects(Collection<Object> rows, Collection<HostField> followed,
            Predicate<Object> isNamed) {
        rows.stream().filter(Object[].class::isInstance).forEach(roots::add);
        this.followed = followed;
        this.isNamed = isNamed;
    }

    BitSet positionsIn(ResidentBuffer buffer) {
        BitSet found = new BitSet();
        if (roots.isEmpty() || buffer.roots.isEmpty()) {
            return found;
        }
        boolean hasOnlyTheseRoots = roots.containsAll(buffer.roots);
        if (hasOnlyTheseRoots && buffer.field != null) {
            found.set(0, buffer.objectCount);
            return found;
        }
        for (int i = 0; i < buffer.objectCount; i++) {
            Object object = buffer.objects[i];
            found.set(i, hasOnlyTheseRoots ? !isNamed.test(object) : walk().find(object) >= 0);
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
                reached.prefetch(elements, i);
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
