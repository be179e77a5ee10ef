package bc2cl.internal.placement;

import bc2cl.internal.context.Context;
import bc2cl.internal.device.Platform;
import bc2cl.internal.device.Target;
import bc2cl.internal.engine.Body;
import bc2cl.internal.engine.Execution;
import bc2cl.internal.engine.Job;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Shared.DeviceType;
import bc2cl.internal.pool.PoolRun;
import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.residency.Residency;
import bc2cl.internal.translation.Translator;

/**
 * Runs one call, for which the program has named no device, where it is soonest done. The call may
 * be several requests, such as the levels of a reduction, and is timed as a whole.
 *
 * <p>Code whose bits are the same everywhere starts in Java, and goes to a device when its
 * {@link Contest} says so. Those requests are tentative: a device that is not ready declines them,
 * and gets ready in the background. Other code is placed by its count and its loops, so that no
 * result depends on timing: it takes the device if the call is <i>large</i>. A call that is not
 * therefore starts in Java whichever kind it is, and seldom needs to be translated.
 */
public final class Placement {
    /** From this count on, any call is large. */
    static final int LARGE_COUNT = 1 << 14;
    /**
     * With fewer, a GPU may be far slower than the pool, and a trial of it a long stall. With so
     * many, the call of a {@linkplain FunctionHistory#weigh heavy} function is large.
     */
    static final int FEWEST_INDICES = 1024;

    /** No launch that moves data is quicker. */
    private static final long LAUNCH_NANOS = 10_000;
    /** About what building and tuning for a CPU take from the cores that Java would be using. */
    private static final long YOUTH_NANOS = 1_000_000_000;
    /** Java runs for at least this many times as long as a declined request took. */
    private static final int DECLINE_FACTOR = 4;

    private final Class<?> subject;
    private final long count;
    /** As the call began, before its steps opened a scope of their own. */
    private final Context context = Context.current();
    /** Null outside of the program's own scopes. */
    private final Residency kept = context.residency;
    private final boolean isNested = WorkItem.current() != null;
    private final FunctionHistory history;
    private final FunctionHistory.Size size;
    private final Outcome outcome = new Outcome();
    private boolean wantsDevice;
    /** Moved on by time that says nothing of where the call runs. */
    private long startedAt = System.nanoTime();

    /** Starts the clock. The count is of the indices that the program has given. */
    public Placement(Class<?> subject, long count) {
        this.subject = subject;
        this.count = count;
        history = FunctionHistory.of(subject);
        size = history.sizeOf(count, kept != null);
        wantsDevice = mayMove() && size.contest.favoursDevice();
    }

    /** Whether a call is known not to be large, without a translation. */
    static boolean isSmall(Class<?> subject, long count) {
        if (count < FEWEST_INDICES || count >= LARGE_COUNT) {
            return count < FEWEST_INDICES;
        }
        FunctionHistory history = FunctionHistory.of(subject);
        return !history.needsWeighing(subject) && !history.isHeavy();
    }

    /** Whether {@link #examine} would tell where the requests of this call are headed. */
    public boolean needsExamining() {
        return !isNested && (count >= LARGE_COUNT ? !history.hasAnswer()
                : count >= FEWEST_INDICES && history.needsWeighing(subject));
    }

    /** Takes a job that only calls the function, and learns from it what kind of code that is. */
    public void examine(Job probe) {
        long askedAt = System.nanoTime();
        if (count < LARGE_COUNT) {
            history.weigh(probe);
        }
        startedAt += System.nanoTime() - askedAt;
        isInexact(probe);
    }

    /** Whether the next request is likely to run on a device. Loads no driver. */
    public boolean isHeadedForDevice() {
        return !isNested && outcome.obstacle == null && (history.wasInexact() && isLarge()
                || (wantsDevice || holdsDataOnDevice()) && Platform.isListed());
    }

    /** Whether the call is large, starts in Java, and is not known to be short there. */
    public boolean mayBeHandedOver() {
        return count >= LARGE_COUNT && mayMove() && !isHeadedForDevice()
                && size.contest.expectedNanosInJava(count) > Contest.FIRST_WAIT_NANOS;
    }

    /** Starts one step as a {@link BriefCall}, if the call is small and has asked no device. */
    public PoolRun startBriefly(Body body, NdRange range) {
        if (isLarge() || context != Context.NONE || wantsDevice || outcome.obstacle != null
                || outcome.device != null) {
            return null;
        }
        Context ofSteps = Context.current();
        context.makeCurrent();
        try {
            return BriefCall.run(body, range);
        } finally {
            ofSteps.makeCurrent();
        }
    }

    /** Takes note of a brief start, which may be null. Returns the first id that it has left. */
    public int after(PoolRun start) {
        outcome.hasUsedHelpers |= start != null && start.hasUsedHelpers();
        return start != null ? start.end() : 0;
    }

    /** Whether {@link #end} prints, so that even a {@link BriefCall} needs a placement. */
    public static boolean explains(Class<?> subject) {
        return FunctionHistory.of(subject).settings.explain;
    }

    /** Runs a request on a device, in Java, or first in Java and then on a device. */
    public void run(Job job) {
        if (runIfInexact(job)) {
            return;
        }
        Stages stages = new Stages(job.range, job.first);
        boolean triesDevice = !isNested && job.first == 0 && (wantsDevice || holdsDataOnDevice());
        if (triesDevice && tryOnDevice(job, stages)) {
            return;
        } else if (job.needsDevice) {
            wantsDevice = false; // or the caller's other way would be built too
        } else if (triesDevice && mustWaitForDevice(job)) {
            outcome.obstacle = null;
            noteAccepted(job.runOnDevice(), job, false);
        } else if (mayMove()) {
            runInStages(job, stages);
        } else {
            outcome.note(job.runInJava(job.first, job.range.depth()));
        }
    }

    /** Call when all requests have run, and none has thrown. */
    public void end() {
        long nanos = System.nanoTime() - startedAt;
        boolean isOnDevice = outcome.device != null && !outcome.hasRunInJava;
        if (history.settings.explain) {
            outcome.explain(subject, count, size, reasonToStay(nanos));
        }
        if (outcome.cause != null && !outcome.cause.isTimed()) {
            return;
        }
        if (mayMove() && (isOnDevice || nanos >= LAUNCH_NANOS)) {
            size.contest.record(isOnDevice, nanos, count);
        }
    }

    private void runInStages(Job job, Stages stages) {
        boolean isFirst = true;
        do {
            long stageStart = System.nanoTime();
            Execution stage =
                    isFirst ? job.startInJava() : job.runInJava(stages.next(), stages.end());
            outcome.note(stage);
            stages.ran(stage.end(), System.nanoTime() - stageStart);
            if (!isFirst && stages.isRestWorthADevice() && !size.contest.hasLost(true)
                    && tryOnDevice(job, stages)) {
                return;
            }
            isFirst = false;
        } while (!stages.areDone());
    }

    private boolean mayMove() {
        return !isNested && (count >= FEWEST_INDICES || kept != null);
    }

    /** Running in Java would first bring all of it home. */
    private static boolean holdsDataOnDevice() {
        Residency residency = Context.current().residency;
        return residency != null && residency.isOnDevice();
    }

    private boolean keepsArraysOn(Target target) {
        return kept != null && target != null && !target.sharesMemory();
    }

    /**
     * Past a side exit, Java might use any kept array, so all would come home for it. They would
     * overwrite what the program has written to one that it is about to put.
     */
    private boolean mustWaitForDevice(Job job) {
        if (kept == null || !kept.isOnDevice()) {
            return false;
        }
        try {
            Translator translator = job.translate().translation.translator;
            return translator.isExact && !translator.exits.isEmpty();
        } catch (DeviceException unsuitable) {
            return false;
        }
    }

    // ---- Code whose bits depend on the place ----

    private boolean isLarge() {
        return count >= LARGE_COUNT || count >= FEWEST_INDICES && history.isHeavy();
    }

    private boolean runIfInexact(Job job) {
        boolean isLarge = isLarge();
        if (isNested || !isLarge && (kept == null
                || Platform.isListed() && !keepsArraysOn(job.bestDevice()))) {
            return false;
        }
        if (!isInexact(job) || !isLarge && !keepsArraysOn(job.bestDevice())) {
            return false;
        }
        outcome.cause = Reason.INEXACT_ON_DEVICE;
        Execution execution = job.runOnDevice();
        if (execution.device() != null || !job.needsDevice) {
            outcome.note(execution);
            outcome.obstacle = execution.device() == null ? Reason.FELL_BACK : null;
        }
        return true;
    }

    private boolean isInexact(Job job) {
        long askedAt = System.nanoTime();
        boolean isInexact = FunctionHistory.of(job.body.subject()).isInexact(job);
        startedAt += System.nanoTime() - askedAt;
        return isInexact;
    }

    // ---- Tentative requests ----

    /** Offers the device what the stages have left. Returns whether nothing is left for Java. */
    private boolean tryOnDevice(Job job, Stages stages) {
        long triedAt = System.nanoTime();
        Reason obstacle = Platform.isListed() ? obstacleOn(job.bestDevice(), stages)
                : startDrivers(stages);
        outcome.obstacle = null;
        Execution execution = obstacle == null ? job.offerToDevice(stages.next()) : null;
        if (execution != null && execution.declined() == null) {
            noteAccepted(execution, job, stages.next() > 0);
            return true;
        } else if (execution != null) {
            boolean isInexact = execution.declined() == DeviceException.Kind.INEXACT;
            obstacle = isInexact ? Reason.INEXACT_IN_JAVA : Reason.BUILDING;
            // A large call gets here only if it has had to initialise classes in Java first.
            if (isInexact && !isYoung(stages) && !isLarge()) {
                job.body.warn(job.body.name() + " stays in Java, since " + obstacle.text);
            }
        }
        long nanos = System.nanoTime() - triedAt;
        startedAt += nanos;
        long wait = Math.max(obstacle.waitNanos, DECLINE_FACTOR * nanos);
        size.turnAway(obstacle, wait);
        outcome.obstacle = obstacle;
        stages.postponeDevice(wait);
        return false;
    }

    /** That takes a core for a while, so it waits until the likely device is worth a build. */
    private Reason startDrivers(Stages stages) {
        if (isYoung(stages) && !Platform.mayHaveGpu()) {
            return Reason.YOUNG;
        }
        Platform.listInBackground();
        return Reason.DRIVERS_STARTING;
    }

    private boolean isYoung(Stages stages) {
        return history.nanosInJava() + stages.expectedNanos() < YOUTH_NANOS;
    }

    /** Null if the best device, which may be null, is worth asking. */
    private Reason obstacleOn(Target best, Stages stages) {
        if (best == null) {
            return Reason.NO_DEVICE;
        }
        boolean isThisCpu = best.device().type == DeviceType.CPU && best.sharesMemory();
        return isThisCpu && isYoung(stages) ? Reason.YOUNG : null;
    }

    private void noteAccepted(Execution execution, Job job, boolean isRest) {
        if (execution.device() == null && job.needsDevice) {
            return; // the caller has another way, which the device may well run
        }
        outcome.note(execution);
        size.obstacle = null;
        if (execution.device() == null) {
            outcome.obstacle = Reason.FELL_BACK;
            size.turnAway(Reason.FELL_BACK, Reason.FELL_BACK.waitNanos);
        } else if (isRest) {
            outcome.cause = Reason.HANDED_OVER;
            wantsDevice = true;
        } else if (outcome.cause == null && kept != null && kept.isOnDevice()) {
            outcome.cause = Reason.KEPT;
        }
    }

    /** Why no device was worth asking, whatever the contest says; or null. */
    private Reason reasonToStay(long nanos) {
        if (!mayMove()) {
            return isNested ? Reason.NESTED : Reason.FEW;
        }
        return !outcome.hasRunInJava && count < LARGE_COUNT || nanos < LAUNCH_NANOS ? Reason.BRIEF
                : null;
    }
}
