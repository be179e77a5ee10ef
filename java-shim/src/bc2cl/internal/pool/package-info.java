/**
 * Runs work-items on Java threads, with the semantics of a device and without the native library.
 *
 * <p>A {@link bc2cl.internal.pool.PoolRun} decides how many threads a body gets. Without barriers,
 * a {@code ChunkedPass} gives chunks of the range to one thread for each core. With barriers, a
 * {@code Team} has a thread for each member of a group.
 */
package bc2cl.internal.pool;
