package bc2cl.internal.placement;

import bc2cl.internal.classes.Lambdas;
import bc2cl.internal.device.Target;
import bc2cl.internal.engine.Execution;
import bc2cl.internal.support.Once;
import bc2cl.internal.support.ProgramFrame;

/** Where the requests of one placed call have run so far, and why. */
final class Outcome {
    /** The last device that ran a request, or null. */
    Target device;
    /** Brief steps aside, which run there wherever the others do. */
    boolean hasRunInJava;
    boolean hasUsedHelpers;
    /** Why a device ran a request, and why one did not; null as far as the contest decided. */
    Reason cause;
    Reason obstacle;

    void note(Execution execution) {
        device = execution.device() != null ? execution.device() : device;
        hasRunInJava |= execution.device() == null;
        hasUsedHelpers |= execution.hasUsedHelpers();
    }

    /** Prints once for each function, size, place and reason. The reason to stay may be null. */
    void explain(Class<?> subject, long count, FunctionHistory.Size size, Reason reasonToStay) {
        Reason why = device != null ? whyOnDevice(size.contest) : whyInJava(size, reasonToStay);
        String place = device != null
                ? (hasRunInJava ? "partly on " : "on ") + device.device().name
                : hasUsedHelpers ? "on the thread pool" : "in the calling thread";
        if (Once.isFirst(subject, "placed " + Long.highestOneBit(count) + place + why)) {
            String name = subject.getName().startsWith("bc2cl.") ? "A call of Parallel"
                    : Lambdas.describe(subject);
            System.err.println("bc2cl: " + name + ", with a count of " + count
                    + ", ran " + place + ", since " + why.text + "." + ProgramFrame.describe());
        }
    }

    private Reason whyOnDevice(Contest contest) {
        if (cause != null) {
            return cause;
        } else if (hasRunInJava) {
            return Reason.SOME_STEPS;
        }
        return contest.isLedByDevice() ? Reason.FASTER : Reason.TRIAL;
    }

    private Reason whyInJava(FunctionHistory.Size size, Reason reasonToStay) {
        if (obstacle != null || reasonToStay != null) {
            return obstacle != null ? obstacle : reasonToStay;
        }
        Reason earlier = size.obstacle;
        return earlier != null ? earlier : size.contest.isLedByDevice() ? Reason.TRIAL
                : size.contest.hasLost(true) ? Reason.FASTER : Reason.YOUNG;
    }
}
