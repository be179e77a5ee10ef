/** The kernels behind {@link bc2cl.Parallel}. No part of the public API. */
package bc2cl.internal.loops;
