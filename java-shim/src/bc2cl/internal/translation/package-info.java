/** Has the native translator turn an object's entry method into a kernel, and caches the result. */
package bc2cl.internal.translation;
