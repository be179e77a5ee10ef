/** The work-items of a call and their groups, as both devices and the thread pool see them. */
package bc2cl.internal.range;
