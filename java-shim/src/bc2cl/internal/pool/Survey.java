package bc2cl.internal.pool;

import com.aparapi.Kernel;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the pool must provide for an entry method. Whatever starts with "may" errs towards true,
 * which costs only time, and is true if the class files cannot be read.
 */
final class Survey {
    /** Whether the entry itself leads to its group, so that a bad local size can be refused. */
    final boolean usesGroup;
    /** Whether it may reach a barrier. */
    final boolean mayMeet;
    /** Whether it may assign the kernel's fields. */
    final boolean mayAssignFields;
    /** Fields of the kernel object, which each copy can have its own of. */
    final List<ScratchField> localArrays = new ArrayList<>();
    final List<ScratchField> privateArrays = new ArrayList<>();
    /** Whether there are static ones, those of other objects, or objects, to be used in turns. */
    final boolean sharesLocalArrays;
    final boolean sharesPrivateArrays;

    /** Whether code may run that has not been read. */
    final boolean callsOut;
    final List<FieldUse> fieldUses;
    /** The fields that code which has not been read may assign. */
    final List<Field> assignableUnseen;
    /** Whether objects that hold the kernel use the fields that work-items do. */
    final boolean hasHolders;
    /** Whether such objects could matter, so that they are worth looking for. */
    final boolean mayNeedHolders;
    final boolean overridesClone;
    /** Whether it may enter the kernel's monitor, and whether it plainly does. */
    final boolean mayLockKernel;
    final boolean locksKernel;

    /** Null if the class files cannot be read. */
    private final Reach reach;
    /** By the dimensions in which a range has size 1. */
    private final Sharing[] sharings = new Sharing[8];

    /** The holders are as {@link Surroundings#holders} finds them. */
    Survey(Class<? extends Kernel> type, String entry, List<ScratchField> declared,
            Set<Class<?>> holders) {
        reach = tryReach(type, entry, holders);
        List<ScratchField> shared = reach == null ? new ArrayList<>() : foreignScratch();
        boolean readsLocalArray = false;
        for (ScratchField scratch : declared) {
            if (!mayUse(scratch)) {
                continue;
            }
            if (scratch.isStatic() || scratch.isLocal() && scratch.holdsObjects()) {
                shared.add(scratch);
            }
            if (!scratch.isStatic()) {
                (scratch.isLocal() ? localArrays : privateArrays).add(scratch);
            }
            readsLocalArray |= scratch.isLocal() && reach != null && reach.reads(scratch.field);
        }
        sharesLocalArrays = shared.stream().anyMatch(ScratchField::isLocal);
        sharesPrivateArrays = !shared.stream().allMatch(ScratchField::isLocal);
        usesGroup = reach != null && (reach.usesGroup() || readsLocalArray);
        mayMeet = reach == null || reach.mayMeet();
        List<Field> assignable = assignableFields(type);
        mayAssignFields = !assignable.isEmpty() && (reach == null || reach.mayAssignFields());
        fieldUses = reach == null ? Collections.emptyList() : FieldUse.allOf(reach);
        assignableUnseen = reach == null || reach.escapes() ? assignable : Collections.emptyList();
        hasHolders = !holders.isEmpty() && (reach == null || callbacksUseChangingField());
        overridesClone = reach == null
                || reach.classes.ownMethods().anyMatch(method -> method.name.equals("clone"));
        mayLockKernel = reach == null || reach.synchronises();
        locksKernel = reach != null && reach.synchronisesOnKernel();
        callsOut = reach == null || reach.callsOut();
        mayNeedHolders = callsOut
                && !(assignable.isEmpty() && localArrays.isEmpty() && privateArrays.isEmpty());
    }

    /** Whether a class has been redefined since. */
    boolean isOutdated() {
        return reach != null && reach.classes.isOutdated();
    }

    Sharing sharing(Grid grid) {
        int narrow = 0;
        for (int dimension = 0; dimension < 3; dimension++) {
            narrow |= grid.globalSize(dimension) == 1 ? 1 << dimension : 0;
        }
        Sharing known = sharings[narrow]; // its fields are final, so it needs no lock
        if (known == null) {
            known = new Sharing(this, narrow);
            sharings[narrow] = known;
        }
        return known;
    }

    boolean mayUse(ScratchField scratch) {
        return reach == null || reach.callsOut() || reach.reads(scratch.field);
    }

    /** Code in other classes may have local arrays that cannot be seen from here. */
    boolean mayShareLocalArrays() {
        return sharesLocalArrays || reach == null || reach.callsOut();
    }

    /** One group's arrays, in the order of {@link #localArrays}. */
    Object[] newLocalArrays(Kernel kernel) {
        Object[] arrays = new Object[localArrays.size()];
        for (int i = 0; i < arrays.length; i++) {
            arrays[i] = localArrays.get(i).newArray(kernel);
        }
        return arrays;
    }

    private static Reach tryReach(Class<? extends Kernel> type, String entry,
            Set<Class<?>> holders) {
        try {
            // The code of an Entry calls the barriers of another kernel's class.
            return type == EntryKernel.class ? null : new Reach(type, entry, holders);
        } catch (IOException e) {
            return null;
        }
    }

    private List<ScratchField> foreignScratch() {
        List<ScratchField> found = new ArrayList<>();
        for (Class<?> owner : reach.foreignArrayOwners()) {
            try {
                found.addAll(ScratchField.allOf(owner));
            } catch (LinkageError e) {
                continue; // the type of one of its fields is missing
            }
        }
        found.removeIf(scratch -> !reach.reads(scratch.field));
        return found;
    }

    private boolean callbacksUseChangingField() {
        Set<MethodScan> called = reach.calledBack();
        return fieldUses.stream().anyMatch(use -> use.isIn(called) && (use.isAssigned()
                || Stream.concat(localArrays.stream(), privateArrays.stream())
                        .anyMatch(array -> array.field.equals(use.field))));
    }

    private static List<Field> assignableFields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != Kernel.class; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0) {
                    fields.add(field);
                }
            }
        }
        return fields;
    }
}
