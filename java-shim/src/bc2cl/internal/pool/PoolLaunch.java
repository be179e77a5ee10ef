package bc2cl.internal.pool;

import bc2cl.internal.bridge.Initialisers;
import bc2cl.internal.bridge.Wrapper;
import bc2cl.internal.builtins.Turn;
import com.aparapi.Kernel;
import com.aparapi.exception.AparapiKernelFailedException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** One execution in Java: its copies of the kernel, how they share the range, and its failure. */
public final class PoolLaunch {
    /** A group with barriers needs as many threads; no device offers more than this. */
    private static final int LARGEST_TEAM = 8192;

    final Kernel kernel;
    final KernelCode code;
    final Grid grid;
    final Survey survey;
    /** Those that are running work-items. */
    final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    final Sharing sharing;
    /** Held by the work-item whose values the kernel has, if they take turns; otherwise null. */
    final Lock turn;
    /** Those that hold its values. */
    final List<Field> ownFields = new ArrayList<>();
    private final Kernel model;
    private final Kernel[] copies;
    /** 0 if no work-item waits for another. */
    private final int teamCount;
    private final AtomicReference<RuntimeException> failure = new AtomicReference<>();
    private Kernel beforeLastPass;

    /** Prepares to run on all cores, or if {@code sequential} in order on the calling thread. */
    public PoolLaunch(Kernel kernel, KernelCode code, Grid grid, boolean sequential) {
        this.kernel = kernel;
        this.code = code;
        this.grid = grid;
        survey = code.survey(kernel);
        sharing = survey.sharing(grid);
        turn = sharing.takesTurns ? new ReentrantLock() : null;
        model = sharing.takesTurns ? KernelAccess.get().shallowCopy(kernel) : kernel;
        if (survey.usesGroup) {
            grid.requireGroups();
        }
        if (!sequential && survey.mayMeet && grid.hasGroups() && grid.groupSize() > 1) {
            teamCount = countTeams();
            copies = new Kernel[teamCount * (int) grid.groupSize()];
        } else {
            boolean alone = sequential || survey.sharesLocalArrays || survey.sharesPrivateArrays
                    || sharing.takesTurns
                    || sharing.usesOriginal && survey.mayLockKernel; // the caller has that lock
            teamCount = 0;
            copies = new Kernel[alone ? 1 : (int) Math.min(Threads.CORES, grid.itemCount())];
        }
        // Here and not in the threads, since an override may need the lock that the caller holds.
        for (int i = 0; i < copies.length; i++) {
            copies[i] = kernel.clone();
            if (copies[i] == kernel || copies[i] == null) {
                copies[i] = KernelAccess.get().shallowCopy(kernel);
            }
        }
        if (sharing.takesTurns) {
            ownFields.addAll(sharing.own);
            sharing.mayBeCloned.stream()
                    .filter(field -> Fields.get(field, copies[0]) != Fields.get(field, kernel))
                    .forEach(ownFields::add);
        }
    }

    /** Waits for devices that are using the kernel's atomics. Returns what to run at the end. */
    public Runnable takeAtomics() {
        Turn atomics = Surroundings.turnAtAtomics(kernel);
        if (atomics == null) {
            return () -> { };
        }
        atomics.begin(this::hasFailed);
        return atomics::end;
    }

    /** Runs every work-item once. Returns or throws only when no thread is running any more. */
    public void runPass(int pass) {
        if (!sharing.usesOriginal && !sharing.results.isEmpty()) {
            updateCopies();
        }
        if (teamCount == 0) {
            new Sweep(this, copies, pass).run();
        } else {
            Team.runAll(this, copies, teamCount, pass);
        }
        if (hasFailed()) {
            throw failure.get();
        }
    }

    /** Lets no more work-items start than are already dealt out. Any thread may call. */
    public void stop() {
        fail(new CancellationException());
    }

    /** The threads that are running work-items just now. Any thread may call. */
    public Set<Thread> threads() {
        return new HashSet<>(threads);
    }

    /** One group's, shaped as the kernel's own, which it does not hold during a turn. */
    Object[] newLocalArrays() {
        return survey.newLocalArrays(model);
    }

    boolean hasFailed() {
        return failure.get() != null;
    }

    /** Has the caller get this exception, unless another came first. Returns it. */
    RuntimeException fail(RuntimeException exception) {
        failure.compareAndSet(null, exception);
        return exception;
    }

    /** Has the caller hear that a work-item threw. */
    void fail(WorkItem item, Throwable cause) {
        if (hasFailed()) {
            return;
        }
        try {
            fail(grid.failure(kernel, code.entry(), item.globalId(0), item.globalId(1),
                    item.globalId(2), item.pass(), Initialisers.firstFailure(cause,
                            Wrapper.subjectOf(kernel).getClassLoader())));
        } finally {
            if (!hasFailed()) { // the cause's own toString threw
                fail(new AparapiKernelFailedException(code + " failed", cause));
            }
        }
    }

    /** An assignment shows as a change to a copy, so the copies must have what the kernel has. */
    private void updateCopies() {
        for (int i = 0; beforeLastPass != null && i < copies.length; i++) {
            Fields.copyChanges(sharing.results, beforeLastPass, kernel, copies[i]);
        }
        beforeLastPass = KernelAccess.get().shallowCopy(kernel);
    }

    private int countTeams() {
        if (grid.groupSize() > LARGEST_TEAM) {
            throw new IllegalArgumentException("In Java, a group of a kernel with barriers has at"
                    + " most " + LARGEST_TEAM + " work-items; the range is " + grid.range());
        }
        if (survey.sharesPrivateArrays) {
            throw new IllegalStateException(code + " has barriers, so in Java its private arrays"
                    + " must be instance fields of the kernel itself");
        }
        if (sharing.usesOriginal && survey.locksKernel) {
            throw new IllegalStateException(code + " has barriers and shares fields, so in Java it"
                    + " cannot synchronise on the kernel, whose lock the caller holds: use another"
                    + " object as the lock");
        }
        long groups = grid.itemCount() / grid.groupSize();
        long enough = (Threads.CORES + grid.groupSize() - 1) / grid.groupSize();
        return survey.mayShareLocalArrays() ? 1 : (int) Math.min(groups, enough);
    }
}
