package fuzz.generator;

import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** The forms that loops get on a GPU and on a CPU. A loop program is shaped to suit one of them. */
public enum Form {
    TEAMS(Outline.ROWS, "threads share each", "tile", 1, 3, 4, 5, 6, 7, 8, 9, 10),
    UNEVEN(Outline.ROWS, "end to end", "tile", 2, 11),
    PRODUCT(Outline.PRODUCT, "a product in", "tile", 1, 2, 3, 4, 5, 6, 7),
    TURNED(Outline.TRANSPOSES, "accesses turned", "tile", 1, 2, 3),
    ROWS(Outline.ROWS, "moved through tiles", "lanes", 4, 8, 16),
    COLUMNS(Outline.TRANSPOSES, "running down columns", "lanes", 4, 8, 16),
    STEP(Outline.PRODUCT, "rows in step", "lanes", 4, 8, 16),
    SELECTS(Outline.TREES, "branches as selects", "lanes", 4, 8, 16),
    BINS(Outline.ATOMICS, "atomics gathered", "variant", 2, 3, 4);

    public static final String HOOKS = "bc2cl.internal.";

    /** What the body of a program is like. */
    enum Outline {
        /** Loops along a work-item's own row. */
        ROWS,
        /** Loops whose loads the rows and the columns of a range share. */
        PRODUCT,
        /** Accesses that run across the rows of a range. */
        TRANSPOSES,
        /** Nested branches on loaded values. */
        TREES,
        /** Atomics that only gather totals. */
        ATOMICS,
    }

    /** What {@code bc2cl.explain} says of a variant that has the form. */
    public final String phrase;
    final Outline outline;
    private final String hook;
    private final List<Integer> values;

    Form(Outline outline, String phrase, String hook, Integer... values) {
        this.outline = outline;
        this.phrase = phrase;
        this.hook = hook;
        this.values = List.of(values);
    }

    public static Form aimedAtBy(long seed) {
        return values()[(int) (seed % values().length)];
    }

    /** Sets the properties that force this form, and clears those of the others. */
    public void force(SplittableRandom random) {
        for (Form other : values()) {
            System.clearProperty(HOOKS + other.hook);
        }
        int value = values.get(random.nextInt(values.size()));
        System.setProperty(HOOKS + hook, "" + value);
        if (this == BINS && (value > 2 || random.nextBoolean())) {
            System.setProperty(HOOKS + "tile", "1"); // so that a CPU has groups, and no lanes
        }
    }

    boolean rulesOutChecks() {
        return outline == Outline.PRODUCT || outline == Outline.TREES || this == COLUMNS;
    }

    /** Its name on the command line. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
