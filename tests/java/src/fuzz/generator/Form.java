package fuzz.generator;

import java.util.Locale;

/** The forms in which threads work together. A loop program is shaped to suit one of them. */
public enum Form {
    /** For loops along a work-item's own row. */
    TEAMS,
    /** For loops whose loads the rows and the columns of a range share. */
    PRODUCT,
    /** For accesses that run across the rows of a range. */
    TURNED;

    public static Form aimedAtBy(long seed) {
        return values()[(int) (seed % values().length)];
    }

    /** The word by which {@code bc2cl.explain} names it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
