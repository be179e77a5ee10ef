package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the native library reports about one launch. If it reports nothing, all went well. */
final class Launch {
    long generateNanos;
    long buildNanos;
    KernelFault fault;
    BridgeException failure;

    private final Translator translator;
    private StackTraceElement faultFrame;

    Launch(Translator translator) {
        this.translator = translator;
    }

    /** Whether the buffers may hold results. */
    boolean ran() {
        return failure == null || failure.hostChanged();
    }

    // Called by the native library

    void built(long generating, long building) {
        generateNanos = generating;
        buildNanos = building;
    }

    void explained(String explanation) {
        System.err.print("bc2cl: " + explanation);
    }

    void failed(boolean deviceFailed, String message, boolean dataChanged) {
        failure = Native.failure(deviceFailed, message, dataChanged);
    }

    void faultedAt(String className, String method, String file, int line) {
        faultFrame = new StackTraceElement(className.replace('/', '.'), method, file,
                line > 0 ? line : -1);
    }

    void faulted(int type, String className, String message, int[] globalId, int pass) {
        Class<?> thrown = translator.classes.type(type);
        if (thrown == null) {
            failed(true, "the kernel threw " + className + ", which this JVM lacks", true);
            return;
        }
        // Whatever else the class's own constructors did, they did on the device.
        Throwable cause = Native.allocateThrowable(thrown, message);
        List<StackTraceElement> frames = new ArrayList<>(Arrays.asList(cause.getStackTrace()));
        frames.removeIf(frame -> frame.getClassName().startsWith("bc2cl.internal.bridge."));
        if (faultFrame != null) {
            frames.add(0, faultFrame);
        }
        cause.setStackTrace(frames.toArray(new StackTraceElement[0]));
        fault = new KernelFault(cause, globalId, pass);
    }
}
