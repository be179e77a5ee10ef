package bc2cl.internal.bridge;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The JNI library's entry points, grouped as its files are. A {@code long} handle is a pointer, and
 * a method that also takes the handle's owner does so to keep it from being freed meanwhile.
 */
final class Native {
    private Native() {}

    // devices.c

    /** Calls {@link Platform#addDevice} for each device. */
    static native void listDevices(List<Platform> platforms) throws BridgeException;

    static native void switchDiskCache(boolean on);

    /** The doctor's report, given the id of the device that kernels would run on, or 0. */
    static native String examineDevices(long chosen);

    // fields.c

    /** Initialises the class. Unlike reflection, it does not load the types of other fields. */
    static native Field findField(Class<?> owner, String name, String descriptor, boolean isStatic);

    // These ignore modules and final. The holder of a static field is its class.

    static native long getBits(Field field, Object holder, boolean isStatic, char type);

    static native void setBits(Field field, Object holder, boolean isStatic, char type, long bits);

    static native Object getReference(Field field, Object holder, boolean isStatic);

    static native void setReference(Field field, Object holder, boolean isStatic, Object value);

    /** Calls an instance method that takes nothing and returns an object. */
    static native Object callGetter(Method method, Object target);

    /** Calls an instance method that takes one object or nothing, and returns nothing. */
    static native void callVoid(Method method, Object target, Object argument);

    /** Of the first element of a direct buffer. */
    static native long bufferAddress(Buffer buffer);

    /** An instance on which no constructor has run. */
    static native Object allocate(Class<?> type);

    /** An instance on which only the constructor of Throwable has run. */
    static native Throwable allocateThrowable(Class<?> type, String message);

    // loaded_classes.c

    /** The class file from which the JVM would define the class again. Changes nothing. */
    static native byte[] loadedClassFile(Class<?> type) throws IOException;

    /** Calls {@link Outline#setConstants}, and then adds each member. The class must be linked. */
    static native void describeLoadedClass(Class<?> type, Outline outline) throws IOException;

    /** The bits of JVMTI's {@code GetClassStatus}. */
    static native int classStatus(Class<?> type) throws IOException;

    /** A number that grows whenever one of the classes, or a superclass, is redefined. */
    static native int countRedefinitions(Class<?>[] classes);

    // translator.c

    static native long createTranslator(String entry, int recursionLimit, boolean fastMath,
            boolean initialisesEarly, int narrowDimensions);

    /** Reports to the methods of {@link Translator}. See {@link Shape#encode} for the arrays. */
    static native void runTranslator(Translator owner, long translator, ClassTable classes,
            int[] shape, String[] texts);

    static native String typicalSource(Translator owner, long translator);

    /** The string that a kernel knows by this number and operand. */
    static native String describeText(Translator owner, long translator, int number, long operand);

    static native void destroyTranslator(long translator);

    // launcher.c

    static native long createLauncher(long translator, long device, boolean checks, boolean tune,
            boolean registers, int forcedVariant, int forcedLanes, boolean explain,
            long memoryLimit);

    static native String launcherWarning(Translator owner, long launcher);

    /** The values that {@link KernelLimits} takes. */
    static native long[] buildLauncher(Translator owner, long launcher) throws BridgeException;

    /**
     * Reports anything but plain success to the methods of {@link Launch}. For each parameter,
     * {@code values} has a scalar or an element count, a resident buffer or 0, 1 if that is to be
     * uploaded, and 1 if no other thread has the array; and {@code arrays} has an array, a direct
     * buffer or null. A launch that is empty or fails may not have uploaded anything. The ids
     * from {@code first} up to {@code end} run in the last dimension, or all if those are equal.
     * The control block, or null, holds two ints: an {@code enum launch_cancel} and the current
     * pass. The journal is null unless profiling.
     */
    static native void launch(Launch launch, long translator, long launcher, long[] values,
            Object[] arrays, int[] globalSize, int[] localSize, int first, int end, int passes,
            boolean stoppable, boolean shareMemory, ByteBuffer control, Journal journal);

    /** The ends of parts that devices may run at once, from {@code first} on; or throws why not. */
    static native int[] cutRange(Translator owner, long translator, long[] values, Object[] arrays,
            int[] globalSize, int[] localSize, int first, double[] shares) throws BridgeException;

    static native void destroyLauncher(long launcher);

    /** A buffer that stays on the device. It takes memory there at its first launch. */
    static native long createResident(long device, char type, int count);

    /**
     * Fetches the elements that kernels have stored since the last upload or fetch. If asked, and
     * there are any, it returns a bit for each.
     */
    static native long[] fetchResident(Resident owner, long resident, Object array, char type,
            int count, boolean reports, Journal journal) throws BridgeException;

    static native void destroyResident(long resident);

    // program.c

    /** Text is UTF-8 that ends in a zero byte. */
    static native long buildProgram(long device, byte[] source) throws BridgeException;

    /**
     * For each argument, {@code arguments} has the ordinal of its use, its size in bytes, a
     * scalar's bits, and its type's letter. Returns four times for the write of each argument, for
     * the run, and for the read of each argument; zeros where there was none.
     */
    static native long[] runProgram(long program, byte[] kernel, int[] globalSize, int[] localSize,
            long[] arguments, Object[] arrays) throws BridgeException;

    static native void destroyProgram(long program);

    // What the library calls to make its values

    static String text(byte[] utf8) {
        return new String(utf8, StandardCharsets.UTF_8);
    }

    static BridgeException failure(boolean deviceFailed, String message, boolean hostChanged) {
        return new BridgeException(deviceFailed ? BridgeException.Kind.DEVICE_FAILED
                : BridgeException.Kind.UNSUITABLE_INPUT, message, hostChanged);
    }
}
