package bc2cl.internal.residency;

import bc2cl.internal.fields.Chunks;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.support.Primitive;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.LongAdder;

/**
 * The results for primitive arrays that an explicit kernel's fields no longer hold. They are saved
 * in host memory, where they act like dirty pieces: {@code get} writes them back and {@code put}
 * discards them.
 *
 * <p>A kernel that is given such an array again carries on from its results. But a program may also
 * refill an array and assign it to the field with no {@code put}, as Aparapi allows. A hash of the
 * array tells the two apart.
 */
final class ReplacedArrays {
    /** Odd, with well-mixed bits: 2^64 divided by the golden ratio. */
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** By written array: its hash when it became resident. Dropped at its next put or get. */
    private final Map<Object, Long> hashes = new WeakHashMap<>();
    private final Map<Object, Results> saved = new WeakHashMap<>();

    /** What kernels stored in one array, whose element 0 is at {@code values[offset]}. */
    private static final class Results {
        final Object values;
        final int offset;
        final BitSet stored;

        Results(Object values, int offset, BitSet stored) {
            this.values = values;
            this.offset = offset;
            this.stored = stored;
        }
    }

    /** Restores the results that are saved for a new buffer's rows, and notes the rows' hashes. */
    void beforeFirstLaunch(ResidentBuffer buffer, boolean isWritten) {
        for (int row = 0; row < buffer.rowCount(); row++) {
            Object array = buffer.objects[row];
            restore(array);
            if (isWritten) {
                hashes.put(array, hash(array));
            }
        }
    }

    /** Frees a buffer and saves its results. Those in objects and their arrays are written back. */
    void evict(ResidentBuffers buffers, ResidentBuffer buffer) throws DeviceException {
        BitSet dirty = buffer.dirtyPieces();
        if (dirty.isEmpty() || buffer.field != null || !buffer.roots.isEmpty()) {
            buffers.evict(buffer);
            return;
        }
        Object values = buffer.downloadAside();
        buffers.drop(buffer);
        int[] offsets = ((ResidentBuffer.Rows) buffer).offsets;
        dirty.stream().forEach(row -> {
            hashes.computeIfAbsent(buffer.objects[row], ReplacedArrays::hash);
            saved.put(buffer.objects[row], new Results(values, offsets[row],
                    buffer.unscattered.get(offsets[row], offsets[row + 1])));
        });
    }

    /** Copies into the array any results that are saved for it. */
    void writeBack(Object array) {
        Results results = saved.get(array);
        discard(array);
        if (results != null) {
            ResidentBuffer.eachRun(results.stored, 0, results.stored.length(), (from, to) ->
                    System.arraycopy(results.values, results.offset + from, array, from,
                            to - from));
        }
    }

    void discard(Object array) {
        saved.remove(array);
        hashes.remove(array);
    }

    /** Writes back all saved results, except to arrays that the program has refilled. */
    void restoreAll() {
        new ArrayList<>(saved.keySet()).forEach(this::restore);
    }

    private void restore(Object array) {
        if (saved.containsKey(array) && hashes.get(array) == hash(array)) {
            writeBack(array);
        }
        discard(array);
    }

    /** A sum over the elements, so that it does not depend on how the work is cut up. */
    private static long hash(Object array) {
        Primitive type = Primitive.of(array.getClass().getComponentType());
        int length = Array.getLength(array);
        LongAdder hash = new LongAdder();
        Chunks.run(length, length, (from, to) -> {
            long sum = 0;
            for (int i = from; i < to; i++) {
                long mixed = (type.load(array, i) + i * MULTIPLIER) * MULTIPLIER;
                sum += (mixed ^ mixed >>> Integer.SIZE) * MULTIPLIER;
            }
            hash.add(sum);
            return true;
        });
        return hash.sum();
    }
}
