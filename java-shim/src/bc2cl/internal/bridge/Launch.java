package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** One call of the native launcher, and what it reports. If it reports nothing, all went well. */
final class Launch {
    long generateNanos;
    long buildNanos;
    KernelFault fault;
    BridgeException failure;

    /** Null unless the launch is profiled. */
    Journal journal;
    /** The ids to run in the last dimension, unless they are equal. */
    int first;
    int end;
    /** Of {@link #run}, without building. */
    long runNanos;

    private final Object kernel;
    private final Translator translator;
    private final Target target;
    private final long launcher;
    private StackTraceElement faultFrame;
    private boolean isEmpty;

    Launch(Object kernel, Translator translator, Target target, Consumer<String> warnings) {
        this.kernel = kernel;
        this.translator = translator;
        this.target = target;
        launcher = translator.launcher(target.device, warnings);
    }

    void run(Call call, Arguments arguments, Control control) {
        isEmpty = call.passes <= 0;
        for (int size : call.globalSize) {
            isEmpty |= size == 0;
        }
        long start = System.nanoTime();
        Native.launch(this, translator.handle, launcher, arguments.values, arguments.arrays,
                call.globalSize, call.localSize, first, end, call.passes, call.stoppable,
                target.shared, control.block(), journal);
        runNanos = System.nanoTime() - start - generateNanos - buildNanos;
    }

    /** Whether the buffers may hold results. */
    boolean ran() {
        return failure == null || failure.hostChanged();
    }

    /** Whether every resident buffer that was to be uploaded has been. */
    boolean uploaded() {
        return failure == null && !isEmpty;
    }

    // Called by the native library

    void built(long generating, long building) {
        generateNanos = generating;
        buildNanos = building;
    }

    void explained(String explanation) {
        String caller = kernel instanceof Wrapper ? ((Wrapper) kernel).name() + ", in " : "";
        System.err.print("bc2cl: " + caller + explanation);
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
