package com.aparapi.internal.analysis;

import bc2cl.internal.pool.NearbyObjects;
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
public final class EntryAnalysis {
    /** Whether the entry certainly uses its group, so that a bad local size can be refused. */
    public final boolean usesGroup;
    /** Whether it may reach a barrier. */
    public final boolean mayReachBarrier;
    /** Whether it may assign the kernel's fields. */
    final boolean mayAssignFields;
    /** Fields of the kernel object, which each copy can have its own of. */
    public final List<ScratchField> localArrays = new ArrayList<>();
    public final List<ScratchField> privateArrays = new ArrayList<>();
    /**
     * Whether some local, or some private, arrays cannot be given to each copy: they are static,
     * belong to other objects or hold objects. Groups or work-items then use them one at a time.
     */
    public final boolean sharesLocalArrays;
    public final boolean sharesPrivateArrays;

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
    /** Whether it may enter the kernel's monitor, and whether it certainly does. */
    public final boolean mayLockKernel;
    public final boolean locksKernel;

    /** Null if the class files cannot be read. */
    private final CallGraph graph;
    /** Indexed by the bits of the dimensions in which a range has size 1. */
    private final FieldSharing[] sharings = new FieldSharing[8];

    /** The holders are as {@link NearbyObjects#holders} finds them. */
    EntryAnalysis(Class<? extends Kernel> type, String entry, List<ScratchField> declared,
            Set<Class<?>> holders) {
        graph = tryToRead(type, entry, holders);
        List<ScratchField> shared = graph == null ? new ArrayList<>() : foreignScratch();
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
            readsLocalArray |= scratch.isLocal() && graph != null && graph.reads(scratch.field);
        }
        sharesLocalArrays = shared.stream().anyMatch(ScratchField::isLocal);
        sharesPrivateArrays = !shared.stream().allMatch(ScratchField::isLocal);
        usesGroup = graph != null && (graph.usesGroup() || readsLocalArray);
        mayReachBarrier = graph == null || graph.mayReachBarrier();
        List<Field> assignable = assignableFields(type);
        mayAssignFields = !assignable.isEmpty() && (graph == null || graph.mayAssignFields());
        fieldUses = graph == null ? Collections.emptyList() : FieldUse.allOf(graph);
        assignableUnseen = graph == null || graph.escapes() ? assignable : Collections.emptyList();
        hasHolders = !holders.isEmpty() && (graph == null || callbacksUseChangingField());
        overridesClone = graph == null
                || graph.classes.ownMethods().anyMatch(method -> method.name.equals("clone"));
        mayLockKernel = graph == null || graph.synchronises();
        locksKernel = graph != null && graph.synchronisesOnKernel();
        callsOut = graph == null || graph.callsOut();
        mayNeedHolders = callsOut
                && !(assignable.isEmpty() && localArrays.isEmpty() && privateArrays.isEmpty());
    }

    /** Whether a class has been redefined since. */
    boolean isOutdated() {
        return graph != null && graph.classes.isOutdated();
    }

    /** For a range with size 1 in the dimensions whose bits are set. */
    public FieldSharing sharing(int narrow) {
        FieldSharing known = sharings[narrow]; // its fields are final, so it needs no lock
        if (known == null) {
            known = new FieldSharing(this, narrow);
            sharings[narrow] = known;
        }
        return known;
    }

    boolean mayUse(ScratchField scratch) {
        return graph == null || graph.callsOut() || graph.reads(scratch.field);
    }

    /** Code in other classes may have local arrays that cannot be seen from here. */
    public boolean mayShareLocalArrays() {
        return sharesLocalArrays || graph == null || graph.callsOut();
    }

    /** One group's arrays, in the order of {@link #localArrays}. */
    public Object[] newLocalArrays(Kernel kernel) {
        Object[] arrays = new Object[localArrays.size()];
        for (int i = 0; i < arrays.length; i++) {
            arrays[i] = localArrays.get(i).newArray(kernel);
        }
        return arrays;
    }

    private static CallGraph tryToRead(Class<? extends Kernel> type, String entry,
            Set<Class<?>> holders) {
        try {
            // The code of an Entry calls the barriers of another kernel's class.
            return type == EntryKernel.class ? null : new CallGraph(type, entry, holders);
        } catch (IOException e) {
            return null;
        }
    }

    private List<ScratchField> foreignScratch() {
        List<ScratchField> found = new ArrayList<>();
        for (Class<?> owner : graph.foreignArrayOwners()) {
            try {
                found.addAll(ScratchField.allOf(owner));
            } catch (LinkageError e) {
                continue; // the type of one of its fields is missing
            }
        }
        found.removeIf(scratch -> !graph.reads(scratch.field));
        return found;
    }

    private boolean callbacksUseChangingField() {
        Set<MethodScan> called = graph.calledBack();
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
