/** How {@link bc2cl.Builtins} works in the JVM. The device library has its own versions. */
package bc2cl.internal.builtins;
