package bc2cl.internal.pool;

import com.aparapi.Kernel;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * What the pool must provide for an entry method. Whatever starts with "may" errs towards true,
 * which costs only time, and is true if the class files cannot be read.
 */
final class Survey {
    /** Whether the entry itself leads to its group, so that a bad local size can be refused. */
    final boolean usesGroup;
    /** Whether it may reach a barrier. */
    final boolean mayMeet;
    /** Whether it may assign the kernel's fields, so that each work-item needs a fresh copy. */
    final boolean mayAssignFields;
    /** Fields of the kernel object, which each copy can have its own of. */
    final List<ScratchField> localArrays = new ArrayList<>();
    final List<ScratchField> privateArrays = new ArrayList<>();
    /** Whether there are static ones, those of other objects, or objects, to be used in turns. */
    final boolean sharesLocalArrays;
    final boolean sharesPrivateArrays;

    /** Null if the class files cannot be read. */
    private final Reach reach;

    Survey(Class<? extends Kernel> type, String entry, List<ScratchField> declared) {
        reach = tryReach(type, entry);
        List<ScratchField> shared = reach == null ? new ArrayList<>() : foreignScratch(type);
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
        mayAssignFields = hasAssignableField(type) && (reach == null || reach.mayAssignFields());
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

    private static Reach tryReach(Class<? extends Kernel> type, String entry) {
        try {
            // The code of an Entry calls the barriers of another kernel's class.
            return type == EntryKernel.class ? null : new Reach(type, entry);
        } catch (IOException e) {
            return null;
        }
    }

    private List<ScratchField> foreignScratch(Class<?> type) {
        List<ScratchField> found = new ArrayList<>();
        for (String name : reach.foreignArrayOwners()) {
            try {
                found.addAll(ScratchField.allOf(Class.forName(name, false, type.getClassLoader())));
            } catch (ClassNotFoundException | LinkageError e) {
                continue; // then the code that names it cannot run either
            }
        }
        found.removeIf(scratch -> !reach.reads(scratch.field));
        return found;
    }

    private static boolean hasAssignableField(Class<?> type) {
        for (Class<?> owner = type; owner != Kernel.class; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0) {
                    return true;
                }
            }
        }
        return false;
    }
}
