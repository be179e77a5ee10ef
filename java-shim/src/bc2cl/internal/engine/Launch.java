package bc2cl.internal.engine;

import bc2cl.internal.device.CommandLog;
import bc2cl.internal.device.Target;
import bc2cl.internal.jni.Callbacks;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Native;
import bc2cl.internal.range.ItemSet;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.range.WorkItemFault;
import bc2cl.internal.translation.Translator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One part of a call on one device, and what the native launcher reports of it. That takes one
 * native launch, unless a side exit has it undone.
 */
final class Launch implements Callbacks.LaunchResults {
    /** Once others are skipped, atomics may send further work-items to an exit. */
    private static final int MOST_UNDONE = 3;

    /** The ids of the last dimension that run: {@code first <= id < end}. */
    final int first;
    final int end;
    long generateNanos;
    long buildNanos;
    /** The time that {@link #run} took, less generating and building. */
    long runNanos;
    /** The first pass that has not run. */
    int nextPass;
    /** Of the pass before that, the work-items that are left for the JVM; or null. */
    Exits exits;
    WorkItemFault fault;
    DeviceException failure;

    private final DeviceCall call;
    private final Translator translator;
    private final Target target;
    /** Only the first device is profiled, since each has a clock of its own. */
    private final CommandLog commands;
    private final long launcher;
    private StackTraceElement faultFrame;
    private boolean isUndone;
    /** The work-items that the native launch leaves out, or null. */
    private ItemSet skipped;

    /** The device is given by its position among the call's targets. */
    Launch(DeviceCall call, int device, int first, int end) {
        this.call = call;
        this.first = first;
        this.end = end;
        translator = call.translation.translator;
        target = call.targets.get(device);
        commands = device == 0 ? call.commands : null;
        launcher = translator.launcher(target.device());
    }

    /** Returns this launch. */
    Launch run() {
        long start = System.nanoTime();
        launch(call.passes, call.items);
        for (int undone = 1; isUndone && failure == null; undone++) {
            if (!call.mayUseJava) {
                failure = new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT,
                        "a work-item needs the JVM");
            } else if (exits.pass > call.firstPass) {
                int exitingPass = exits.pass;
                exits = null;
                call.control.beginRepeating(exitingPass);
                launch(exitingPass, null);
            } else {
                launchTheRest(undone < MOST_UNDONE && !translator.itemsWait);
            }
        }
        runNanos = System.nanoTime() - start - generateNanos - buildNanos;
        return this;
    }

    /** Runs the first pass without the items that exit, or leaves all of it to the JVM. */
    private void launchTheRest(boolean isWorthTrying) {
        if (translator.usesGroup) {
            exits.items.addWholeGroups();
        }
        ItemSet all = call.items != null ? call.items : ItemSet.ofLayers(call.range, first, end);
        if (isWorthTrying && 2 * exits.items.size() <= all.size()) {
            launch(call.firstPass + 1, all.without(exits.items));
        } else {
            exits.items.addAll(all);
            isUndone = false;
        }
    }

    /** Runs only these work-items, unless that is null. */
    private void launch(int endPass, ItemSet items) {
        NdRange range = call.range;
        skipped = items != null ? ItemSet.ofLayers(range, first, end).without(items) : null;
        boolean isWhole = end - first == range.depth();
        nextPass = endPass;
        isUndone = false;
        Native.launch(this, translator.handle, launcher, call.backlog,
                call.arguments.values, call.arguments.arrays, range.globalSizes(),
                range.localSizes(), first, isWhole ? first : end, call.firstPass, endPass,
                skipped != null ? skipped.words() : null, call.isStoppable, call.mayDecline,
                target.sharesMemory(), call.controlBlock, commands);
    }

    /** Whether the buffers may hold results. */
    boolean ran() {
        return failure == null || failure.dataChanged();
    }

    @Override
    public void built(long generating, long building) {
        generateNanos += generating;
        buildNanos += building;
    }

    @Override
    public void explained(String explanation) {
        System.err.print("bc2cl: " + call.body.introduce(explanation));
    }

    @Override
    public void deferred() {
        failure = new DeviceException(DeviceException.Kind.NOT_BUILT, "its program is being built");
    }

    @Override
    public void failed(boolean deviceFailed, String message, boolean dataChanged) {
        failure = DeviceException.ofLibrary(deviceFailed, message, dataChanged);
    }

    @Override
    public void exited(int pass, boolean undone, int[] counts, int[] marks) {
        ItemSet marked = new ItemSet(call.range, marks);
        exits = new Exits(pass, skipped != null ? marked.without(skipped) : marked,
                translator.exits, counts).plus(exits);
        nextPass = pass + 1;
        isUndone = undone;
    }

    @Override
    public void faultedAt(String className, String method, String file, int line) {
        faultFrame = new StackTraceElement(className.replace('/', '.'), method, file,
                line > 0 ? line : -1);
    }

    @Override
    public void faulted(int type, String className, String message, int[] globalId, int pass) {
        Class<?> thrown = translator.classes.type(type);
        if (thrown == null) {
            failed(true, "the kernel threw " + className + ", which this JVM lacks", true);
            return;
        }
        // Whatever else the class's own constructors did, they did on the device.
        Throwable cause = Native.allocateThrowable(thrown, message);
        List<StackTraceElement> frames = new ArrayList<>(Arrays.asList(cause.getStackTrace()));
        frames.removeIf(frame -> frame.getClassName().startsWith("bc2cl.internal."));
        if (faultFrame != null) {
            frames.add(0, faultFrame);
        }
        cause.setStackTrace(frames.toArray(new StackTraceElement[0]));
        fault = new WorkItemFault(cause, globalId, pass);
    }
}
