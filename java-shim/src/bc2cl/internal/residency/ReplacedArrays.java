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
 * The results in primitive arrays that an explicit kernel's fields no longer hold. They wait in
 * host memory as they would have on the device: {@code get} delivers and {@code put} discards them.
 *
 * <p>A kernel that is given such an array again carries on from its results. But a program may also
 * refill an array and assign it to the field with no {@code put}, as Aparapi allows. A hash of the
 * array tells the two apart.
 */
final class ReplacedArrays {
    /** Odd, with well-mixed bits: 2^64 divided by the golden ratio. */
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** Of written arrays, from when they were new on the device until their next put or get. */
    private final Map<Object, Long> hashes = new WeakHashMap<>();
    private final Map<Object, Results> aside = new WeakHashMap<>();

    /** What kernels stored in one array, which starts at an offset among the values. */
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

    /** Hears of a resident before its first launch. */
    void admit(ResidentBuffer resident, boolean isWritten) {
        for (int row = 0; resident.field() == null && row < resident.pieces; row++) {
            Object array = resident.objects[row];
            resume(array);
            if (isWritten) {
                hashes.put(array, hash(array));
            }
        }
    }

    /** Takes a resident off the device. The results in objects and their arrays go home at once. */
    void release(ResidentBuffers residents, ResidentBuffer resident) throws DeviceException {
        BitSet unfetched = resident.unfetched();
        if (unfetched.isEmpty() || resident.field() != null || !resident.roots.isEmpty()) {
            residents.evict(resident);
            return;
        }
        Object values = residents.withdraw(resident);
        int[] offsets = ((ResidentBuffer.Rows) resident).offsets;
        unfetched.stream().forEach(row -> {
            hashes.computeIfAbsent(resident.objects[row], ReplacedArrays::hash);
            aside.put(resident.objects[row], new Results(values, offsets[row],
                    resident.unscattered.get(offsets[row], offsets[row + 1])));
        });
    }

    /** Hands the array any results that were set aside for it. */
    void deliver(Object array) {
        Results results = aside.get(array);
        discard(array);
        if (results != null) {
            ResidentBuffer.eachRun(results.stored, 0, results.stored.length(), (from, to) ->
                    System.arraycopy(results.values, results.offset + from, array, from,
                            to - from));
        }
    }

    void discard(Object array) {
        aside.remove(array);
        hashes.remove(array);
    }

    /** Readies every array for a kernel that may be given it. */
    void resumeAll() {
        new ArrayList<>(aside.keySet()).forEach(this::resume);
    }

    private void resume(Object array) {
        if (aside.containsKey(array) && hashes.get(array) == hash(array)) {
            deliver(array);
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
