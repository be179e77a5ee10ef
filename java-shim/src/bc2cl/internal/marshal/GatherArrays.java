package bc2cl.internal.marshal;

import bc2cl.internal.support.Primitive;
import bc2cl.internal.translation.Parameter;
import bc2cl.internal.translation.Translation;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicReference;

/** The arrays that one call gathers into. Later calls reuse them, to save allocating. */
final class GatherArrays {
    /** So many elements stay in a core's first cache while they are copied again and again. */
    private static final int CACHED_ELEMENTS = 2048;

    private final Object[] arrays;

    /** A translation's unused arrays, which the collector may free. */
    private static final class Spare {
        final AtomicReference<Reference<GatherArrays>> arrays = new AtomicReference<>();
    }

    private GatherArrays(int parameterCount) {
        arrays = new Object[2 * parameterCount];
    }

    /** The arrays that an earlier call has returned, or else new ones. */
    static GatherArrays takeFrom(Translation translation) {
        Reference<GatherArrays> spare = spareOf(translation).arrays.getAndSet(null);
        GatherArrays found = spare != null ? spare.get() : null;
        return found != null ? found : new GatherArrays(translation.translator.parameters.size());
    }

    void returnTo(Translation translation) {
        spareOf(translation).arrays.set(new SoftReference<>(this));
    }

    /** An array of at least {@code count} elements, to upload and download. */
    Object buffer(Parameter parameter, int count) {
        return reuse(2 * parameter.number, parameter.stored, count);
    }

    /** Such an array, whose first {@code count} elements have these bits. */
    Object filled(Parameter parameter, int count, long bits) {
        Object array = buffer(parameter, count);
        if (count > 0) {
            parameter.stored.store(array, 0, bits);
        }
        for (int done = 1; done < count;) {
            int more = Math.min(Math.min(done, CACHED_ELEMENTS), count - done);
            System.arraycopy(array, 0, array, done, more);
            done += more;
        }
        return array;
    }

    /** A second such array, for what the first held before the kernel ran. */
    Object snapshot(Parameter parameter, int count) {
        return reuse(2 * parameter.number + 1, parameter.stored, count);
    }

    private static Spare spareOf(Translation translation) {
        return translation.attachment(Spare.class, Spare.class, Spare::new);
    }

    private Object reuse(int slot, Primitive type, int count) {
        int room = arrays[slot] == null ? -1 : Array.getLength(arrays[slot]);
        if (room < count || room / 4 > count) {
            arrays[slot] = null; // first, so that the heap need not hold both
            arrays[slot] = type.newArray(count);
        }
        return arrays[slot];
    }
}
