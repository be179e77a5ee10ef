/**
 * The inexact functions of {@code Math} and {@code StrictMath}.
 *
 * <p>Java SE defines each function of {@code StrictMath} as the result of an algorithm of fdlibm
 * 5.3. So the coefficients, the thresholds and the order of the roundings are fixed here, and
 * rearranging a sum changes results. {@code Math} shares most of those functions. It has its own
 * where fdlibm's break its contract or are slow, and fdlibm's then have names that begin with
 * {@code strict}.
 *
 * <p>The code is written for vectors and GPUs. Cases that differ little are computed by one formula
 * or chosen among at the end, conditions are joined by {@code &} and {@code |}, which do not
 * branch, and whole numbers stay in doubles, since converting a vector of them is slow.
 */
package bc2cl.device.maths;
