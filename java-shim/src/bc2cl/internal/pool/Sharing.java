package bc2cl.internal.pool;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * How the work-items of one range come to share some fields of the kernel, and not others.
 *
 * <p>Usually they run on copies, and what one assigns to a field that none reads is handed on to
 * the kernel. If they must see each other's assignments, or the host's, they run on the kernel
 * itself. Should each also need fields of its own, they then take turns.
 */
final class Sharing {
    final boolean usesOriginal;
    /** On copies: the fields whose changes go to the kernel. */
    final List<Field> results = new ArrayList<>();
    /** On the kernel itself: the fields that hold a work-item's own values during its turn. */
    final List<Field> own = new ArrayList<>();
    final boolean takesTurns;
    /** Whether a work-item could see what the one before it assigned to a copy. */
    final boolean copiesEachItem;

    Sharing(Survey survey, int narrowDimensions) {
        survey.localArrays.forEach(array -> own.add(array.field));
        survey.privateArrays.forEach(array -> own.add(array.field));
        boolean communicates = survey.hasHolders && !own.isEmpty();
        for (FieldUse use : survey.fieldUses) {
            if (own.contains(use.field)) {
                continue;
            }
            communicates |= survey.hasHolders && use.isAssigned();
            if (use.isScratch(narrowDimensions)) {
                own.add(use.field);
            } else if (use.isVolatile() || use.isAssigned() && use.isRead()) {
                communicates = true;
            } else if (use.isAssigned()) {
                results.add(use.field);
            }
        }
        survey.assignableUnseen.stream()
                .filter(field -> !own.contains(field) && !results.contains(field))
                .forEach(results::add);
        copiesEachItem = survey.mayAssignFields && (survey.callsOut || !own.isEmpty());
        usesOriginal = communicates;
        // An override of clone gives each thread arrays of its own, which the kernel has only once.
        takesTurns = usesOriginal && (!own.isEmpty() || survey.overridesClone);
        own.forEach(field -> field.setAccessible(true));
        results.forEach(field -> field.setAccessible(true));
    }
}
