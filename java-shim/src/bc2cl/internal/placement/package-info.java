/**
 * Chooses between Java and a device for the calls that name neither, and has the engine run them
 * there. {@link bc2cl.internal.placement.Placement} is the way in.
 */
package bc2cl.internal.placement;
