/**
 * Runs a {@link bc2cl.internal.engine.Request}, whichever API made it. This is the only package
 * that moves a call from one device to another, tries it again, or falls back to Java.
 *
 * <p>An {@link bc2cl.internal.engine.Execution} follows the request's route. Each attempt on OpenCL
 * devices is a {@code DeviceCall}, which makes one {@code Launch}, or through a {@code Split} one
 * for each device. A {@link bc2cl.internal.engine.Session} has what lasts from call to call.
 * A {@link bc2cl.internal.engine.Job} makes the executions of a call whose place is still open.
 */
package bc2cl.internal.engine;
