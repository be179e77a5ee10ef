package bc2cl.internal.bridge;

import java.util.BitSet;
import java.util.Collection;
import java.util.function.Predicate;

/**
 * The objects and arrays that an array of objects leads to, along the fields that kernels follow.
 * A program puts and gets them through that array, even if they went to the device through another.
 */
final class Belongings {
    private final IdentityQueue reached = new IdentityQueue();
    private final Predicate<Object> isNamed;

    /** An array that is named itself belongs to no other. */
    Belongings(Collection<Object> roots, Collection<HostField> followed,
            Predicate<Object> isNamed) {
        this.isNamed = isNamed;
        roots.stream().distinct().forEach(root -> reached.add(root, 0));
        for (int next = 0; next < reached.size(); next++) {
            Object object = reached.object(next);
            if (object instanceof Object[]) {
                for (Object element : (Object[]) object) {
                    reach(element);
                }
            }
            for (HostField field : followed) {
                if (field.owner.isInstance(object)) {
                    reach(field.getReference(object));
                }
            }
        }
    }

    private void reach(Object object) {
        if (object != null && reached.find(object) < 0
                && !(object.getClass().isArray() && isNamed.test(object))) {
            reached.add(object, 0);
        }
    }

    /** The positions of those among a resident's objects. */
    BitSet in(Resident resident) {
        BitSet found = new BitSet();
        for (int i = 0; i < resident.objectCount; i++) {
            found.set(i, reached.find(resident.objects[i]) >= 0);
        }
        return found;
    }
}
