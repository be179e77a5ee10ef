package bc2cl.internal.jni;

import bc2cl.internal.jni.Shared.ArgumentSlot;
import bc2cl.internal.jni.Shared.CommandTime;
import bc2cl.internal.jni.Shared.ControlSlot;
import bc2cl.internal.jni.Shared.DeviceType;
import bc2cl.internal.jni.Shared.KernelFact;
import bc2cl.internal.jni.Shared.ProgramSlot;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * The JNI library's entry points, in the order of its files. A {@code long} handle is a pointer. A
 * method that also takes the handle's owner does so to keep it from being freed meanwhile.
 */
public final class Native {
    private Native() {}

    // child_trial.c

    /** The status with which the child process once ended on such a system, or 0. */
    public static native int cachedChildStatus(String system);

    public static native void cacheChildStatus(String system, int status);

    /** Before the devices are listed: no driver is to be loaded, and listing fails so. */
    public static native void ruleOutDrivers(String reason);

    // devices.c

    public static native void listDevices(Callbacks.Devices listener) throws DeviceException;

    /** The type is the ordinal of a {@link DeviceType}. */
    public static native long scoreDevice(int type, String platform, int computeUnits, long memory);

    public static native void switchDiskCache(boolean on);

    /** The doctor's report, given the id of the device that kernels would run on, or 0. */
    public static native String examineDevices(long chosen);

    // fields.c

    /** Initialises the class. Unlike reflection, it does not load the types of other fields. */
    public static native Field findField(Class<?> owner, String name, String descriptor,
            boolean isStatic);

    // These ignore modules. The holder of a static field is its class.

    public static native long getStaticBits(Field field, Class<?> holder, char type);

    public static native Object getReference(Field field, Object holder, boolean isStatic);

    /** Calls an instance method that takes nothing and returns an object. */
    public static native Object callGetter(Method method, Object target);

    /** Calls an instance method that takes one object or nothing, and returns nothing. */
    public static native void callVoid(Method method, Object target, Object argument);

    /** The address of the first element of a direct buffer. */
    public static native long bufferAddress(Buffer buffer);

    /** An instance on which only the constructor of Throwable has run. */
    public static native Throwable allocateThrowable(Class<?> type, String message);

    // loaded_classes.c

    /** The class file from which the JVM would define the class again. Changes nothing. */
    public static native byte[] loadedClassFile(Class<?> type) throws IOException;

    /** The class must be linked. */
    public static native void describeLoadedClass(Class<?> type, Callbacks.ClassParts listener)
            throws IOException;

    /** The bits of JVMTI's {@code GetClassStatus}. */
    public static native int classStatus(Class<?> type) throws IOException;

    /** A number that grows whenever one of the classes, or a superclass, is redefined. */
    public static native int countRedefinitions(Class<?>[] classes);

    // translator.c

    public static native long createTranslator(String entry, int recursionLimit, int room,
            boolean fixesAllRoom, boolean fastMath, boolean lacksDouble, boolean initialisesEarly,
            int narrowDimensions);

    /** The shape and its texts are as {@code jni/translator.c} reads them. */
    public static native void runTranslator(Callbacks.TranslatorResults<?> owner, long translator,
            Callbacks.ClassSource classes, int[] shape, String[] texts);

    public static native String typicalSource(Object owner, long translator);

    /** The string that a kernel knows by this number and operand. */
    public static native String describeText(Object owner, long translator, int number,
            long operand);

    public static native void destroyTranslator(long translator);

    // launcher.c

    public static native long createLauncher(long translator, long device, boolean checks,
            boolean tune, boolean keepsPageLocks, boolean explain, long memoryLimit,
            int forcedVariant, int forcedLanes, int forcedTile);

    /** Returns facts by {@link KernelFact}. */
    public static native long[] buildLauncher(Object owner, long launcher) throws DeviceException;

    /**
     * For each parameter, {@code values} has the slots of {@link ArgumentSlot}, and {@code arrays}
     * an array, a direct buffer or null. The ids from {@code first} up to {@code end} run in the
     * last dimension, or all if those are equal. The control block has the ints of
     * {@link ControlSlot}; it may be null, as may the commands and the marks of the work-items to
     * skip. A launch that fails may not have uploaded its resident buffers. Unless the backlog
     * is 0, the launch may join it.
     */
    public static native void launch(Callbacks.LaunchResults owner, long translator, long launcher,
            long backlog, long[] values, Object[] arrays, int[] globalSize, int[] localSize,
            int first, int end, int firstPass, int passes, int[] skipped, boolean stoppable,
            boolean mayDefer, boolean shareMemory, ByteBuffer control, Callbacks.Commands commands);

    /**
     * Cuts the last dimension from {@code first} on into parts that devices may run at once, and
     * returns where each ends. Throws the reason if the parts would depend on each other.
     */
    public static native int[] cutRange(Object owner, long translator, long[] values,
            Object[] arrays, int[] globalSize, int[] localSize, int first, double[] shares)
            throws DeviceException;

    public static native void destroyLauncher(long launcher);

    public static native long createBacklog();

    public static native void awaitBacklog(Object owner, long backlog) throws DeviceException;

    public static native void destroyBacklog(long backlog);

    /** Creates a resident buffer, which allocates device memory at its first launch. */
    public static native long createResident(long device, char type, int count);

    /**
     * Downloads the elements that kernels have stored since the last upload or download. With
     * {@code wantsBits} it returns a bit for each such element, or null if there are none.
     */
    public static native long[] fetchResident(Object owner, long resident, Object array, char type,
            int count, boolean wantsBits, Callbacks.Commands commands) throws DeviceException;

    public static native void destroyResident(long resident);

    // program.c

    /** Text is UTF-8 that ends in a zero byte. */
    public static native long buildProgram(long device, byte[] source) throws DeviceException;

    /**
     * For each argument, {@code arguments} has the slots of {@link ProgramSlot}. Returns the times
     * of {@link CommandTime} for the upload of each argument, for the run, and for the download of
     * each argument; zeros where there was none.
     */
    public static native long[] runProgram(long program, byte[] kernel, int[] globalSize,
            int[] localSize, long[] arguments, Object[] arrays) throws DeviceException;

    public static native void destroyProgram(long program);

    /** Called by the native library. */
    static String text(byte[] utf8) {
        return new String(utf8, StandardCharsets.UTF_8);
    }

    /** Called by the native library as it loads, with the size that it expects. */
    static byte[] deviceLibrary(int size) {
        String resource = "/bc2cl/native/device-library.bin";
        try (InputStream classFiles = Native.class.getResourceAsStream(resource)) {
            if (classFiles == null) {
                throw new IOException("the jar lacks it");
            }
            byte[] bytes = new byte[size];
            new DataInputStream(classFiles).readFully(bytes);
            if (classFiles.read() >= 0) {
                throw new IOException("it is of another version");
            }
            return bytes;
        } catch (IOException failure) {
            throw new UnsatisfiedLinkError(resource + " cannot be used: " + failure);
        }
    }
}
