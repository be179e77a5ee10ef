package bc2cl.internal.bridge;

import java.lang.reflect.Array;

/** Arrays that carry gathered data, kept from one call to the next. For one call at a time. */
final class Staging {
    private final Object[] arrays;

    Staging(int parameterCount) {
        arrays = new Object[2 * parameterCount];
    }

    /** At least {@code count} elements, for the device. */
    Object buffer(Parameter parameter, int count) {
        return reuse(2 * parameter.number, parameter.stored, count);
    }

    /** As many again, for what the buffer held before the kernel ran. */
    Object snapshot(Parameter parameter, int count) {
        return reuse(2 * parameter.number + 1, parameter.stored, count);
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
