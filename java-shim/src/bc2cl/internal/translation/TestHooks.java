package bc2cl.internal.translation;

/** The unsupported properties with which tests force a launcher's choices. No others exist. */
final class TestHooks {
    /** The tuner's candidate that every launch uses, counting from 1; or 0. */
    final int forcedVariant = Integer.getInteger("bc2cl.internal.variant", 0);
    /** The work-items in a vector at every launch on a CPU; or 0. */
    final int forcedLanes = Integer.getInteger("bc2cl.internal.lanes", 0);
}
