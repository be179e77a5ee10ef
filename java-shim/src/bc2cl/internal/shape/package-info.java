/** Walks the objects that a kernel reaches: their shape, and the place of each object in it. */
package bc2cl.internal.shape;
