package bc2cl.internal.translation;

/** All the unsupported system properties with which tests force a launcher's choices. */
final class TestHooks {
    /** The tuner's candidate that every launch uses, counting from 1; or 0. */
    final int forcedVariant = Integer.getInteger("bc2cl.internal.variant", 0);
    /** The number of vector lanes that every launch on a CPU uses; or 0. */
    final int forcedLanes = Integer.getInteger("bc2cl.internal.lanes", 0);
    /** The tile that every launch on any device uses if it can, counting from 1; or 0. */
    final int forcedTile = Integer.getInteger("bc2cl.internal.tile", 0);
}
