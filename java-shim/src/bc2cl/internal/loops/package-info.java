/**
 * The kernels behind {@code Parallel}: reductions, scans, filters, sorts and totals by key. They
 * are Java, call the program's functions, and are translated like any other code. They decide the
 * order of combining, and leave where they run to a {@link bc2cl.internal.loops.Caller}.
 *
 * <p>A call is a few <i>steps</i>, each one launch, in a {@link bc2cl.internal.loops.Workspace}.
 * A step cuts the indices into <i>blocks</i>, and may have two forms with the same result. In the
 * plain form, one work-item goes through a block, which suits a CPU and runs anywhere. In the group
 * form, which suits a GPU, the <i>members</i> of a group share the block through local memory.
 *
 * <p>Some indices are masked or clamped although they are always in range. That lets the survey
 * prove it, and a kernel with barriers is much faster with no check left.
 */
package bc2cl.internal.loops;
