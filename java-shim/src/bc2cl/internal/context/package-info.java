/** A thread's open scopes, the asynchronous tasks that it works for, and cancelling those. */
package bc2cl.internal.context;
