/**
 * Data that is <i>resident</i>: it stays on a device between calls, where other data is uploaded
 * and written back by each launch. This package alone knows which copy is current; the native
 * library only holds the buffers, and records which elements kernels have stored.
 *
 * <p>A {@link Residency} decides what is resident, and owns the {@link ResidentBuffers} of one
 * device. A {@link ResidentBuffer} has <i>pieces</i>: one for each <i>row</i> (one-dimensional
 * array) in it, or a single one for a field of many objects. To <i>write back</i> a piece is to
 * download the elements that kernels stored, and scatter them to the program's arrays or objects.
 * Each piece starts as "pending", and is in one of four states, which two bits encode:
 *
 * <pre>
 * state     toUpload  hasResults | put       launch           get                eviction
 * -------------------------------+-----------------------------------------------------------
 * pending      1          0      | -         upload: clean*   -                  -
 * clean        0          0      | pending   clean*           -                  -
 * dirty        0          1      | replaced  -                write back: clean  write back
 * replaced     1          1      | -         upload: clean*   -**                -
 *
 * *  Dirty instead, if the kernel may write the buffer.
 * ** In explicit mode the results win, as in Aparapi. They are written back: pending.
 * </pre>
 *
 * <p>Eviction also frees the buffer. A launch that fails leaves {@code toUpload} set. A get of only
 * some objects of a piece writes those back and leaves the piece dirty; a put of only some writes
 * the others back and frees the buffer.
 */
package bc2cl.internal.residency;
