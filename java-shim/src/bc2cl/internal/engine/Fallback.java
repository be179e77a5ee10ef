package bc2cl.internal.engine;

/** What happens when a device cannot run a call, and has not changed any data. */
public enum Fallback {
    /** The call goes on to the next target of its route, with a warning. */
    NEXT_TARGET,
    /** The call throws. */
    NONE;

    private static final String STRICT = System.getProperty("bc2cl.strict", "false").trim();
    private static final boolean IS_STRICT = STRICT.isEmpty() || STRICT.equalsIgnoreCase("true");

    /** The policy that the caller asks for, unless {@code bc2cl.strict} forbids falling back. */
    public static Fallback of(boolean isAllowed) {
        if (!IS_STRICT && !STRICT.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException(
                    "bc2cl.strict must be true or false, not \"" + STRICT + "\"");
        }
        return isAllowed && !IS_STRICT ? NEXT_TARGET : NONE;
    }
}
