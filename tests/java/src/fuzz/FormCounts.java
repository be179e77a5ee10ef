package fuzz;

import fuzz.generator.Form;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How many loop programs really ran in each form. Several threads may add to it. */
final class FormCounts {
    /** Most programs get the form that they suit, so among so many, some must. */
    private static final int ENOUGH_PROGRAMS = 10;

    private final Map<Form, Integer> aimed = new EnumMap<>(Form.class);
    private final Map<Form, Integer> ran = new EnumMap<>(Form.class);

    synchronized void add(long seed, Verdict verdict) {
        aimed.merge(Form.aimedAtBy(seed), 1, Integer::sum);
        for (Form form : Form.values()) {
            if (verdict.untested() == 0
                    && verdict.variants().anyMatch(variant -> variant.contains(form.word()))) {
                ran.merge(form, 1, Integer::sum);
            }
        }
    }

    synchronized void print() {
        for (Form form : Form.values()) {
            System.out.printf("%d ran in the form %s, for which %d were shaped%n",
                    ran.getOrDefault(form, 0), form.word(), aimed.getOrDefault(form, 0));
        }
    }

    /** The forms that never applied, though many programs were shaped for them. */
    synchronized List<Form> missed() {
        return aimed.keySet().stream()
                .filter(form -> aimed.get(form) >= ENOUGH_PROGRAMS && !ran.containsKey(form))
                .toList();
    }
}
