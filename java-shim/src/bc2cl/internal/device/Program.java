package bc2cl.internal.device;

import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Native;
import bc2cl.internal.jni.Shared.ArgumentUse;
import bc2cl.internal.jni.Shared.Command;
import bc2cl.internal.jni.Shared.CommandTime;
import bc2cl.internal.jni.Shared.ProgramSlot;
import bc2cl.internal.support.Cleanup;
import bc2cl.internal.support.Primitive;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Hand-written OpenCL C, built for one device. Thread-safe; freed when disposed or dropped. */
public final class Program {
    private final long handle;
    private Cleanup cleanup;

    /** Fails with the compiler's log if the source does not build. */
    public Program(DeviceInfo device, String source) throws DeviceException {
        long built = Native.buildProgram(device.id, terminated(source));
        handle = built;
        cleanup = Cleanup.register(this, () -> Native.destroyProgram(built));
    }

    /**
     * Runs a kernel and waits for it. The sizes have one element for each dimension; a null
     * {@code localSize} picks one that fits. The names label the events that are returned. A
     * value is a boxed primitive for a scalar, and otherwise a primitive array; for a local buffer,
     * that only gives the size.
     */
    public synchronized List<ProfileEvent> run(String kernel, int[] globalSize, int[] localSize,
            String[] names, ArgumentUse[] uses, Object[] values) throws DeviceException {
        if (cleanup == null) {
            throw new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT,
                    "the program has been disposed");
        }
        long[] arguments = new long[ProgramSlot.COUNT * values.length];
        for (int i = 0; i < values.length; i++) {
            Primitive type = typeOf(names[i], uses[i], values[i]);
            boolean scalar = uses[i] == ArgumentUse.SCALAR;
            int at = ProgramSlot.COUNT * i;
            arguments[at + ProgramSlot.USE] = uses[i].ordinal();
            arguments[at + ProgramSlot.BYTES] =
                    type.size * (scalar ? 1L : Array.getLength(values[i]));
            arguments[at + ProgramSlot.BITS] = scalar ? type.unbox(values[i]) : 0;
            arguments[at + ProgramSlot.TYPE] = type.letter;
        }
        return eventsOf(names, Native.runProgram(handle, terminated(kernel), globalSize, localSize,
                arguments, values));
    }

    /** Frees the program, after any run has ended. Later calls do nothing. */
    public synchronized void dispose() {
        if (cleanup != null) {
            cleanup.run();
            cleanup = null;
        }
    }

    /** The times are as {@link Native#runProgram} returns them. */
    private static List<ProfileEvent> eventsOf(String[] names, long[] times) {
        List<ProfileEvent> events = new ArrayList<>();
        for (int i = 0; i <= 2 * names.length; i++) {
            Command command = i < names.length ? Command.UPLOAD
                    : i == names.length ? Command.RUN : Command.DOWNLOAD;
            if (times[CommandTime.COUNT * i + CommandTime.ENDED] != 0) {
                String label = command == Command.RUN ? null : names[i % (names.length + 1)];
                events.add(new ProfileEvent(command, label, times, CommandTime.COUNT * i));
            }
        }
        return events;
    }

    private static Primitive typeOf(String name, ArgumentUse use, Object value)
            throws DeviceException {
        Class<?> given = value == null ? Void.class : value.getClass();
        Primitive type = use == ArgumentUse.SCALAR ? Primitive.ofBox(given)
                : Primitive.of(given.getComponentType());
        if (type == null) {
            String wanted = use == ArgumentUse.SCALAR ? "a primitive" : "an array of primitives";
            throw new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT, "the argument " + name
                    + " must be " + wanted + ", but is "
                    + (value == null ? "null" : "a " + given.getTypeName()));
        }
        return type;
    }

    private static byte[] terminated(String text) {
        return (text + '\0').getBytes(StandardCharsets.UTF_8);
    }
}
