package fuzz;

import fuzz.generator.Form;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How many loop programs really ran in each form. Several threads may add to it. */
final class FormCounts {
    /** A good share of programs get the form that they suit, so among so many, some must. */
    private static final int ENOUGH_PROGRAMS = 25;

    private final Map<Form, Integer> aimed = new EnumMap<>(Form.class);
    private final Map<Form, Integer> ran = new EnumMap<>(Form.class);

    /** Returns whether the program ran in the form that it was shaped for. */
    synchronized boolean add(long seed, Verdict verdict) {
        Form form = Form.aimedAtBy(seed);
        boolean hasForm = verdict.untested() == 0
                && verdict.variants().anyMatch(variant -> variant.contains(form.phrase));
        aimed.merge(form, 1, Integer::sum);
        if (hasForm) {
            ran.merge(form, 1, Integer::sum);
        }
        return hasForm;
    }

    synchronized void print() {
        aimed.forEach((form, count) -> System.out.printf(
                "%d ran in the form %s, for which %d were shaped%n", ran.getOrDefault(form, 0),
                form.word(), count));
    }

    /** The forms that never applied, though many programs were shaped for them. */
    synchronized List<Form> missed() {
        return aimed.keySet().stream()
                .filter(form -> aimed.get(form) >= ENOUGH_PROGRAMS && !ran.containsKey(form))
                .toList();
    }
}
