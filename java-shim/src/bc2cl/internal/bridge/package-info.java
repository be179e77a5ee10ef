/**
 * Everything between a kernel object and the native translator and launcher. No part of the public
 * API, and unaware of it: here a kernel is any object with an entry method.
 *
 * <p>{@link bc2cl.internal.bridge.Platform} lists the devices, a
 * {@link bc2cl.internal.bridge.Session} runs one kernel object on them, and a
 * {@link bc2cl.internal.bridge.Program} runs OpenCL C that somebody wrote by hand.
 */
package bc2cl.internal.bridge;
