package bc2cl.internal.bridge;

import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Hand-written OpenCL C, built for one device. Thread-safe; freed when disposed or dropped. */
public final class Program {
    /** How a kernel takes one argument. */
    public enum Use {
        /** The value is a boxed primitive. */
        SCALAR,
        /** The value is a primitive array, which is sent. For global and constant memory. */
        READ,
        /** The value is a primitive array, which is sent and fetched. */
        READ_WRITE,
        /** The value is a primitive array, which only gives the size of a local buffer. */
        LOCAL
    }

    private final long handle;
    private Cleanup cleanup;

    /** Fails with the compiler's log if the source does not build. */
    public Program(Device device, String source) throws BridgeException {
        long built = Native.buildProgram(device.id, terminated(source));
        handle = built;
        cleanup = Cleanup.register(this, () -> Native.destroyProgram(built));
    }

    /**
     * Runs a kernel and waits for it. The sizes have one element for each dimension; a null
     * {@code localSize} picks one that fits. The names label the events that are returned.
     */
    public synchronized List<ProfileEvent> run(String kernel, int[] globalSize, int[] localSize,
            String[] names, Use[] uses, Object[] values) throws BridgeException {
        if (cleanup == null) {
            throw new BridgeException(BridgeException.Kind.UNSUITABLE_INPUT,
                    "the program has been disposed");
        }
        long[] arguments = new long[4 * values.length];
        for (int i = 0; i < values.length; i++) {
            Primitive type = typeOf(names[i], uses[i], values[i]);
            boolean scalar = uses[i] == Use.SCALAR;
            arguments[4 * i] = uses[i].ordinal();
            arguments[4 * i + 1] = type.size * (scalar ? 1L : Array.getLength(values[i]));
            arguments[4 * i + 2] = scalar ? type.unbox(values[i]) : 0;
            arguments[4 * i + 3] = type.letter;
        }
        long[] times = Native.runProgram(handle, terminated(kernel), globalSize, localSize,
                arguments, values);

        List<ProfileEvent> events = new ArrayList<>();
        for (int command = 0; command <= 2 * values.length; command++) {
            if (times[4 * command + 3] != 0) {
                int side = Integer.signum(command - values.length);
                events.add(new ProfileEvent(ProfileEvent.Kind.values()[side + 1],
                        side == 0 ? null : names[command % (values.length + 1)], times,
                        4 * command));
            }
        }
        return events;
    }

    /** Waits for a run; later calls do nothing. */
    public synchronized void dispose() {
        if (cleanup != null) {
            cleanup.run();
            cleanup = null;
        }
    }

    private static Primitive typeOf(String name, Use use, Object value) throws BridgeException {
        Class<?> given = value == null ? Void.class : value.getClass();
        Primitive type = use == Use.SCALAR ? Primitive.ofBox(given)
                : Primitive.of(given.getComponentType());
        if (type == null) {
            throw new BridgeException(BridgeException.Kind.UNSUITABLE_INPUT, "the argument " + name
                    + " must be " + (use == Use.SCALAR ? "a primitive" : "an array of primitives")
                    + ", but is " + (value == null ? "null" : "a " + given.getTypeName()));
        }
        return type;
    }

    private static byte[] terminated(String text) {
        return (text + '\0').getBytes(StandardCharsets.UTF_8);
    }
}
