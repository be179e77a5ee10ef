/** Makes host objects, reads and writes their fields, and finds the memory of java.nio buffers. */
package bc2cl.internal.fields;
