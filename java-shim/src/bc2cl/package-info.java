/**
 * What bc2cl adds to the API of {@code com.aparapi}. {@link bc2cl.Parallel} runs lambdas on a
 * device, and a {@link bc2cl.Scope} keeps arrays there or chooses the devices.
 */
package bc2cl;
