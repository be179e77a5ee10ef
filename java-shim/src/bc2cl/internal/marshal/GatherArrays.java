package bc2cl.internal.marshal;

import bc2cl.internal.support.Primitive;
import bc2cl.internal.translation.Parameter;
import bc2cl.internal.translation.Translation;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicReference;

/** Arrays that carry gathered data, kept from one call to the next. For one call at a time. */
final class GatherArrays {
    private final Object[] arrays;

    /** The arrays that a translation has to spare, which the collector may take. */
    private static final class Spare {
        final AtomicReference<Reference<GatherArrays>> arrays = new AtomicReference<>();
    }

    private GatherArrays(int parameterCount) {
        arrays = new Object[2 * parameterCount];
    }

    /** Those that an earlier call has returned, or else new ones. */
    static GatherArrays takeFrom(Translation translation) {
        Reference<GatherArrays> spare = spareOf(translation).arrays.getAndSet(null);
        GatherArrays found = spare != null ? spare.get() : null;
        return found != null ? found : new GatherArrays(translation.translator.parameters.size());
    }

    void returnTo(Translation translation) {
        spareOf(translation).arrays.set(new SoftReference<>(this));
    }

    /** At least {@code count} elements, for the device. */
    Object buffer(Parameter parameter, int count) {
        return reuse(2 * parameter.number, parameter.stored, count);
    }

    /** As many again, for what the buffer held before the kernel ran. */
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
