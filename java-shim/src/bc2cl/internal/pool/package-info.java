/**
 * Runs kernels in Java, with the semantics of a device and without the native library. No part of
 * the public API.
 *
 * <p>A {@link bc2cl.internal.pool.PoolLaunch} gives each thread a {@code Lane}: a copy of the
 * kernel with a {@link bc2cl.internal.pool.WorkItem}. Without barriers a {@code Sweep} deals chunks
 * of the range to one lane for each core. With barriers a {@code Team} has a lane for each member
 * of a group. A {@code Survey} of the bytecode tells which it is, and whether work-items can share
 * a copy. {@code Sharing} says what becomes of the fields that they assign.
 */
package bc2cl.internal.pool;
