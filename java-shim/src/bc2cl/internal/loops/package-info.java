/**
 * Bodies that call a program's functions, and are translated like any other object. They leave
 * where they run to a {@link bc2cl.internal.loops.Caller}.
 *
 * <p>A call such as a sort is a few <i>steps</i>, each one launch, in a
 * {@link bc2cl.internal.loops.Workspace}. A step cuts the indices into <i>blocks</i>, and may have
 * two forms with the same result. In the plain form, one work-item goes through a block, which
 * suits a CPU and runs anywhere. In the group form, which suits a GPU, the <i>members</i> of a
 * group share the block through local memory.
 */
package bc2cl.internal.loops;
