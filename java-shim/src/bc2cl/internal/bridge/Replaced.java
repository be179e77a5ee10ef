package bc2cl.internal.bridge;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The results in arrays that an explicit kernel's fields no longer hold.
 *
 * <p>They go home, as if the kernel had worked in place. But a program that never wanted them may
 * have refilled the array since, as with two input buffers that take turns. If a sample of its
 * elements shows that, the results are set aside until the program gets the array, if it ever does.
 */
final class Replaced {
    private static final int SAMPLES = 256;
    /** A prime, so that samples do not keep to one column of a matrix. */
    private static final long STRIDE = 2_654_435_761L;

    /** Of each resident's arrays, when the device last had nothing newer. */
    private final Map<Resident, Long> fingerprints = new WeakHashMap<>();
    /** By array, which is only equal to itself. */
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

    /** Hears of a resident before a launch that uses it. */
    void beforeLaunch(Resident resident, boolean isWritten) {
        for (int i = 0; !aside.isEmpty() && i < resident.objectCount; i++) {
            discard(resident.objects[i]);
        }
        if (isWritten && resident instanceof Resident.Rows && resident.unfetched().isEmpty()) {
            fingerprints.put(resident, fingerprint((Resident.Rows) resident));
        }
    }

    /** Takes a resident off the device. */
    void release(Residence residence, Resident resident) throws BridgeException {
        Long before = fingerprints.get(resident);
        BitSet unfetched = resident.unfetched();
        if (before == null || unfetched.isEmpty()
                || before == fingerprint((Resident.Rows) resident)) {
            residence.evict(resident);
            return;
        }
        Object values = residence.withdraw(resident);
        int[] offsets = ((Resident.Rows) resident).offsets;
        unfetched.stream().forEach(row -> aside.put(resident.objects[row], new Results(values,
                offsets[row], resident.unscattered.get(offsets[row], offsets[row + 1]))));
    }

    /** Hands the array any results that were set aside for it. */
    void deliver(Object array) {
        Results results = array.getClass().isArray() ? aside.remove(array) : null;
        if (results != null) {
            Resident.eachRun(results.stored, 0, results.stored.length(), (from, to) ->
                    System.arraycopy(results.values, results.offset + from, array, from,
                            to - from));
        }
    }

    void discard(Object array) {
        if (array.getClass().isArray()) {
            aside.remove(array);
        }
    }

    private static long fingerprint(Resident.Rows rows) {
        long hash = 0;
        for (int sample = 0; sample < Math.min(SAMPLES, rows.count); sample++) {
            int at = (int) (sample * STRIDE % rows.count);
            int row = Arrays.binarySearch(rows.offsets, at);
            row = row >= 0 ? row : -row - 2;
            while (rows.offsets[row + 1] == at) { // past empty rows
                row++;
            }
            long bits = rows.type.load(rows.objects[row], at - rows.offsets[row]);
            hash = Long.rotateLeft((hash + bits) * STRIDE, Integer.SIZE - 1);
        }
        return hash;
    }
}
