/**
 * What the packages of {@code com.aparapi} share, and programs should not see: how devices and
 * local sizes are chosen, and the log. No part of the public API.
 */
package bc2cl.internal.shim;
