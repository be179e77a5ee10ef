/** Reads and writes the fields of host objects, and finds the memory of java.nio buffers. */
package bc2cl.internal.fields;
