package reliability;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import support.FreshJvm;

/** Controls the layer of tests/failing, in a JVM that {@link #jvm} has started. */
final class Layer {
    // From the OpenCL headers
    static final int MEM_OBJECT_ALLOCATION_FAILURE = -4;
    static final int OUT_OF_RESOURCES = -5;
    static final int BUILD_PROGRAM_FAILURE = -11;
    static final int INVALID_CONTEXT = -34;
    static final int PLATFORM_VENDOR = 0x0903;
    static final int DEVICE_TYPE = 0x1000;
    static final int DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010;
    static final int DEVICE_SINGLE_FP_CONFIG = 0x101B;
    static final int DEVICE_MAX_CONSTANT_BUFFER_SIZE = 0x1020;
    static final int DEVICE_LOCAL_MEM_SIZE = 0x1023;
    static final int DEVICE_ENDIAN_LITTLE = 0x1026;
    static final int DEVICE_NAME = 0x102B;
    static final int DRIVER_VERSION = 0x102D;
    static final int DEVICE_VERSION = 0x102F;
    static final int DEVICE_EXTENSIONS = 0x1030;
    static final int DEVICE_HOST_UNIFIED_MEMORY = 0x1035;
    static final int DEVICE_KERNEL_EXEC_TIMEOUT_NV = 0x4005;
    static final int DEVICE_TYPE_GPU = 1 << 2;

    private static final int ABORT = 1;

    private static boolean loaded;
    private static String rewritings = "";

    enum Victim { CALL, ALLOCATION }

    enum Count {
        /** References to OpenCL objects. */
        HANDLES,
        /** Blocks of native memory. */
        BLOCKS,
        /** Times that host memory was given up while commands might still be using it. */
        EARLY_RELEASES,
        /** Commands that run a kernel. */
        KERNELS,
        /** Waits for a whole queue. */
        FINISHES
    }

    /** The ways in which the Nth call can go wrong. */
    enum Failure {
        ONE_CALL(Victim.CALL, OUT_OF_RESOURCES, false),
        LOST_DEVICE(Victim.CALL, INVALID_CONTEXT, true),
        ONE_ALLOCATION(Victim.ALLOCATION, -1, false),
        NO_MORE_MEMORY(Victim.ALLOCATION, -1, true),
        /** The Nth kernel and all later ones are accepted, and then aborted. */
        ABORTED_KERNEL(Victim.CALL, ABORT, true);

        private final Victim victim;
        private final int status;
        private final boolean lasts;

        Failure(Victim victim, int status, boolean lasts) {
            this.victim = victim;
            this.status = status;
            this.lasts = lasts;
        }

        /** Counts from 1. */
        void strikeAt(int nth) {
            load();
            String prefix = status == ABORT ? "clEnqueueNDRangeKernel" : "";
            arm(victim.ordinal(), prefix, nth, status, lasts);
        }
    }

    private Layer() {
    }

    /** A JVM whose JNI library has the layer. */
    static FreshJvm jvm() {
        return new FreshJvm().options("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                "-Djava.library.path=" + System.getProperty("tests.buildRoot") + "/tests/failing");
    }

    /** Fails each call of the OpenCL functions whose names start so. */
    static void failEvery(String prefix, int status) {
        load();
        arm(Victim.CALL.ordinal(), prefix, 1, status, true);
    }

    /** Accepts the next kernel, and then aborts it. */
    static void abortOneKernel() {
        arm(Victim.CALL.ordinal(), "clEnqueueNDRangeKernel", 1, ABORT, false);
    }

    /** Makes a buffer on host memory a copy of it, unless that is aligned to 64 bytes. */
    static native void copyHostBuffers();

    /** Makes a pin of an array a copy from this length on. All such arrays must be of int. */
    static native void copyPins(int shortest);

    /** Ends the failures. Returns the function that failed first, or null if none did. */
    static native String disarm();

    static long count(Count count) {
        return count(count.ordinal());
    }

    /** Changes what the driver says of itself. Call before the devices are listed. */
    static void pretend(int key, long value) {
        load();
        answer(key, ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array());
    }

    static void pretend(int key, String value) {
        load();
        answer(key, (value + '\0').getBytes(StandardCharsets.US_ASCII));
    }

    /** Replaces a text wherever it is in a program's source, or in the options of its build. */
    static void rewrite(String from, String to) {
        load();
        addRewriting(from, to);
        rewritings += from + to;
    }

    static int hashOfRewritings() {
        return rewritings.hashCode();
    }

    /** Makes the device a GPU with memory of its own, which is tuned and registers arrays. */
    static void pretendGpu() {
        pretendGpu(false);
    }

    static void pretendGpu(boolean drivesDisplay) {
        pretend(DEVICE_TYPE, DEVICE_TYPE_GPU);
        pretend(DEVICE_HOST_UNIFIED_MEMORY, 0);
        pretend(PLATFORM_VENDOR, "NVIDIA Corporation");
        pretend(DEVICE_EXTENSIONS, "cl_khr_fp64 cl_khr_int64_base_atomics"
                + " cl_khr_int64_extended_atomics cl_nv_device_attribute_query");
        pretend(DEVICE_KERNEL_EXEC_TIMEOUT_NV, drivesDisplay ? 1 : 0);
    }

    /**
     * Keeps the process alive for a moment after the exit handlers of a driver that loads later, so
     * that a thread which is still inside it has time to crash.
     */
    static void lingerAtExit() {
        load();
        linger();
    }

    static void load() {
        if (!loaded) {
            System.loadLibrary("bc2cl_jni");
            loaded = true;
        }
    }

    private static native void arm(int victim, String prefix, int nth, int status, boolean lasts);

    private static native void addRewriting(String from, String to);

    private static native void linger();

    private static native long count(int count);

    private static native void answer(int key, byte[] value);
}
