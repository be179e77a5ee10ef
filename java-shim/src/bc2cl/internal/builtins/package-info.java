/** The JVM's side of {@link bc2cl.Builtins}. The device library has the other. */
package bc2cl.internal.builtins;
