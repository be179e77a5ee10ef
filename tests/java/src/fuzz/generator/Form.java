package fuzz.generator;

import java.util.List;
import java.util.Locale;

/** The forms that loops get on a GPU and on a CPU. A loop program is shaped to suit one of them. */
public enum Form {
    TEAMS(Outline.ROWS, "threads share each", "tile", 1, 3, 4, 5, 6, 7),
    UNEVEN(Outline.ROWS, "end to end", "tile", 2, 8),
    PRODUCT(Outline.PRODUCT, "a product in", "tile", 1, 2, 3, 4, 5, 6, 7),
    TURNED(Outline.TRANSPOSES, "accesses turned", "tile", 1, 2, 3),
    ROWS(Outline.ROWS, "moved through tiles", "lanes", 4, 8, 16),
    COLUMNS(Outline.TRANSPOSES, "running down columns", "lanes", 4, 8, 16),
    STEP(Outline.PRODUCT, "rows in step", "lanes", 4, 8, 16),
    SELECTS(Outline.TREES, "branches as selects", "lanes", 4, 8, 16);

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
    }

    /** What {@code bc2cl.explain} says of a variant that has the form. */
    public final String phrase;
    /** The property that forces it, with any of the values. */
    public final String property;
    public final List<Integer> values;
    final Outline outline;

    Form(Outline outline, String phrase, String hook, Integer... values) {
        this.outline = outline;
        this.phrase = phrase;
        property = "bc2cl.internal." + hook;
        this.values = List.of(values);
    }

    public static Form aimedAtBy(long seed) {
        return values()[(int) (seed % values().length)];
    }

    boolean rulesOutChecks() {
        return outline == Outline.PRODUCT || outline == Outline.TREES || this == COLUMNS;
    }

    /** Its name on the command line. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
