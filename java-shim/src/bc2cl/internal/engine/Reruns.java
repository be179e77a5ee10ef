package bc2cl.internal.engine;

import bc2cl.internal.context.Context;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Shared.ExitKind;
import bc2cl.internal.support.CallFailedException;

/** Runs the work-items that have run out of stack or heap on the device again, with more. */
final class Reruns {
    private final Request request;
    private final Context context;

    Reruns(Request request, Context context) {
        this.request = request;
        this.context = context;
    }

    /** Returns the work-items that are still left for the JVM, or null. */
    Exits run(DeviceCall first) throws DeviceException {
        DeviceCall call = first;
        while (call.exits != null) {
            DeviceCall next = successorOf(call);
            if (next == null || !tryToRun(next)) {
                break;
            }
            if (first.translation.translator.explains()) {
                call.exits.explain(call.body, call.range, "ran again with more room");
            }
            next.throwFault();
            call = next;
        }
        if (call.exits != null && call.seed != null) {
            throw new CallFailedException(call.body.name() + " needs more memory than its device"
                    + " gives it, and the JVM cannot take over, since it would draw other random"
                    + " numbers: " + call.exits.reason(), null);
        }
        return call.exits;
    }

    /** More room takes a build, in less time than which the JVM finishes a few work-items. */
    private DeviceCall successorOf(DeviceCall call) {
        DeviceCall next = call.exits.count(ExitKind.HEAP) > 0 ? call.withMoreHeap() : null;
        long few = request.fallback == Fallback.NONE || call.seed != null ? 0
                : call.range.itemCount() / 8;
        return next == null && call.exits.count(ExitKind.LIMIT) > few ? call.withMoreRoom() : next;
    }

    /** Returns false if the device refused the call. */
    private boolean tryToRun(DeviceCall call) throws DeviceException {
        try {
            call.run(context, true);
            return true;
        } catch (DeviceException failure) {
            if (failure.dataChanged()) {
                throw failure;
            }
            return false;
        }
    }
}
