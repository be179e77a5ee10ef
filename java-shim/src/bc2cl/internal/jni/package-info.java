/**
 * The boundary to the native library: loading it, its entry points, and the interfaces through
 * which it calls back. The constants that both sides share are generated into this package.
 */
package bc2cl.internal.jni;
