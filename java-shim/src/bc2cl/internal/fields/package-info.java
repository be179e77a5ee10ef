/** Reads and writes the fields of the host's objects, and finds the memory of its buffers. */
package bc2cl.internal.fields;
