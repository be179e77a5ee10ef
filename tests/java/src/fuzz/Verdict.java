package fuzz;

import java.util.stream.Stream;

/** What became of some programs, and in words why. */
record Verdict(Kind kind, String detail) {
    /** Begins a line for each run of a program that has side exits. */
    static final String OUTCOME = "  Outcome: ";
    /** Begins a line for each program that javac miscompiled, or that rightly always fell back. */
    static final String UNTESTED = "  Untested: ";
    private static final String VARIANT = "  Variant: ";

    /** The variants that ran, in the words of {@code bc2cl.explain}, if that is on. */
    Stream<String> variants() {
        return linesAfter(VARIANT).distinct();
    }

    Stream<String> outcomes() {
        return linesAfter(OUTCOME);
    }

    int untested() {
        return (int) linesAfter(UNTESTED).count();
    }

    private Stream<String> linesAfter(String prefix) {
        return detail.lines().filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()));
    }

    enum Kind {
        SAME,
        /** The device and the JVM disagree. */
        DIFFERENT,
        /** The results agree, but Oclgrind saw a race, a stray access or the like. */
        UNSOUND,
        /** The kernel was refused, or the driver would not build it. */
        FALLBACK,
        /** The JVM died or hung. */
        CRASH,
        /** javac refused the source, which is usual only while shrinking. */
        INVALID,
    }
}
