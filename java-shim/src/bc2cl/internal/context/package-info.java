/** A thread's open scopes and the asynchronous tasks that it works for, and how a cancel acts. */
package bc2cl.internal.context;
