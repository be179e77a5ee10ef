package com.aparapi.internal.analysis;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * Which fields of the kernel the work-items of one range share, and which each has for itself.
 *
 * <p>Usually they run on copies, and what one assigns to a field that none reads is copied to the
 * kernel. If they must see each other's assignments, or the host's, they run on the kernel itself.
 * If each also needs fields of its own, they take turns: one at a time swaps its values in.
 */
public final class FieldSharing {
    public final boolean usesOriginal;
    /** On copies: the fields whose changes go to the kernel. */
    public final List<Field> results = new ArrayList<>();
    /** On the kernel itself: the fields that hold a work-item's own values during its turn. */
    public final List<Field> own = new ArrayList<>();
    /** The fields that are also a work-item's own if {@code clone} gives them other objects. */
    public final List<Field> mayBeCloned = new ArrayList<>();
    public final boolean takesTurns;
    /** Whether a work-item could see what the one before it assigned to a copy. */
    public final boolean copiesEachItem;

    FieldSharing(EntryAnalysis analysis, int narrowDimensions) {
        analysis.localArrays.forEach(array -> own.add(array.field));
        analysis.privateArrays.forEach(array -> own.add(array.field));
        boolean communicates = analysis.hasHolders && !own.isEmpty();
        boolean hasScratch = !analysis.privateArrays.isEmpty() || analysis.fieldUses.stream()
                .anyMatch(use -> use.isScratch(narrowDimensions, false));
        for (FieldUse use : analysis.fieldUses) {
            if (own.contains(use.field)) {
                continue;
            }
            communicates |= analysis.hasHolders && use.isAssigned();
            if (use.isScratch(narrowDimensions, hasScratch)) {
                own.add(use.field);
            } else if (use.isPolled() || use.isAssigned() && (use.isRead() || use.isVolatile())) {
                communicates = true;
            } else if (use.isAssigned()) {
                results.add(use.field);
            } else if (analysis.overridesClone && !use.field.getType().isPrimitive()) {
                mayBeCloned.add(use.field);
            }
        }
        analysis.assignableUnseen.stream()
                .filter(field -> !own.contains(field) && !results.contains(field))
                .forEach(results::add);
        copiesEachItem = analysis.mayAssignFields && (analysis.callsOut || !own.isEmpty());
        usesOriginal = communicates;
        // An override of clone gives each thread arrays of its own, which the kernel has only once.
        takesTurns = usesOriginal && (!own.isEmpty() || analysis.overridesClone);
        own.forEach(field -> field.setAccessible(true));
        mayBeCloned.forEach(field -> field.setAccessible(true));
        results.forEach(field -> field.setAccessible(true));
    }
}
