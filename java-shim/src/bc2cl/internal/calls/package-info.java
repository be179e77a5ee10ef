/**
 * Reductions, scans, filters, sorts and totals by key, as the steps that {@code internal.loops}
 * describes. The order in which values are combined follows from their count alone, so the
 * constants of this package decide how floating-point sums round.
 *
 * <p>Some indices are masked or clamped although they are always in range. That lets the survey
 * prove it, and a kernel with barriers is much faster with no check left.
 */
package bc2cl.internal.calls;
