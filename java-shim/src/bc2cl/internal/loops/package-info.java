/**
 * The bodies behind {@code Parallel}, such as reductions and prefix sums, that call a program's
 * functions. Each is translated like any other object. They decide the order of combining, and
 * leave where they run to a {@link bc2cl.internal.loops.Caller}.
 */
package bc2cl.internal.loops;
