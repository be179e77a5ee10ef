package fuzz;

/** What became of some programs, and in words why. */
record Verdict(Kind kind, String detail) {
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
