/** Gathers a kernel's arguments from the host's objects, and scatters what it stored. */
package bc2cl.internal.marshal;
