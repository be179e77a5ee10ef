/**
 * Walks the objects that a kernel reaches, to find their {@link Shape} and the place of each in it.
 * A <i>pool</i> here is an object pool, a node with any number of objects, never the thread pool.
 */
package bc2cl.internal.shape;
