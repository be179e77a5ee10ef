package fuzz;

import java.util.Optional;

/** What became of some programs, and in words why. */
record Verdict(Kind kind, String detail) {
    private static final String VARIANT = "  Variant: ";

    /** The variant that ran last, in the words of {@code bc2cl.explain}, if that is on. */
    Optional<String> variant() {
        return detail.lines().filter(line -> line.startsWith(VARIANT))
                .map(line -> line.substring(VARIANT.length()))
                .reduce((earlier, later) -> later);
    }

    enum Kind {
        SAME,
        /** The device and the JVM disagree. */
        DIFFERENT,
        /** The kernel was refused, or the driver would not build it. */
        FALLBACK,
        /** The JVM died or hung. */
        CRASH,
        /** javac refused the source, which is usual only while shrinking. */
        INVALID,
    }
}
