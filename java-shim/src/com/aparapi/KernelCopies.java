package com.aparapi;

import bc2cl.internal.pool.PoolBody;
import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.Fields;
import com.aparapi.exception.AparapiBrokenBarrierException;
import com.aparapi.internal.analysis.EntryAnalysis;
import com.aparapi.internal.analysis.FieldSharing;
import com.aparapi.internal.analysis.KernelCode;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** One execution on the thread pool: a copy of the kernel for each thread, and what they share. */
final class KernelCopies implements PoolBody {
    final Kernel kernel;
    final KernelCode code;
    final EntryAnalysis analysis;
    final FieldSharing sharing;
    /** Held by the work-item whose turn it is on the kernel object; null unless they take turns. */
    final Lock turn;
    /** The fields that are swapped for a work-item's own values during its turn. */
    final List<Field> ownFields = new ArrayList<>();
    /** The kernel with its original local arrays, whose shapes each group's arrays copy. */
    private final Kernel template;
    private Kernel[] copies;
    private Kernel beforeLastPass;

    KernelCopies(Kernel kernel, KernelCode code, NdRange range) {
        this.kernel = kernel;
        this.code = code;
        analysis = code.analyse(kernel);
        sharing = analysis.sharing(range.narrowDimensions());
        turn = sharing.takesTurns ? new ReentrantLock() : null;
        template = sharing.takesTurns ? Kernel.shallowCopyOf(kernel) : kernel;
        if (analysis.usesGroup) {
            range.requireGroups();
        }
    }

    @Override
    public String name() {
        return code.toString();
    }

    @Override
    public Class<?> subject() {
        return kernel.getClass();
    }

    @Override
    public Object root() {
        return kernel;
    }

    @Override
    public Worker newWorker(int thread, WorkItem item) {
        return new KernelWorker(this, copies[thread], item);
    }

    @Override
    public boolean mayReachBarrier() {
        return analysis.mayReachBarrier;
    }

    @Override
    public boolean hasLocalArrays() {
        return !analysis.localArrays.isEmpty() || analysis.sharesLocalArrays;
    }

    @Override
    public boolean needsOneThread() {
        return analysis.sharesLocalArrays || analysis.sharesPrivateArrays || sharing.takesTurns
                || sharing.usesOriginal && analysis.mayLockKernel; // the caller has that lock
    }

    @Override
    public boolean needsOneGroupAtATime() {
        return analysis.mayShareLocalArrays();
    }

    /** The caller makes the copies, since an override of clone may need the lock that it holds. */
    @Override
    public void prepare(int threads, boolean hasBarriers) {
        if (hasBarriers) {
            checkBarriers();
        }
        copies = new Kernel[threads];
        for (int i = 0; i < threads; i++) {
            copies[i] = kernel.clone();
            if (copies[i] == kernel || copies[i] == null) {
                copies[i] = Kernel.shallowCopyOf(kernel);
            }
        }
        if (sharing.takesTurns) {
            ownFields.addAll(sharing.own);
            sharing.mayBeCloned.stream()
                    .filter(field -> Fields.get(field, copies[0]) != Fields.get(field, kernel))
                    .forEach(ownFields::add);
        }
    }

    /** Updates the copies from the kernel, since assignments are found by comparing with them. */
    @Override
    public void beforePass() {
        if (sharing.usesOriginal || sharing.results.isEmpty()) {
            return;
        }
        for (int i = 0; beforeLastPass != null && i < copies.length; i++) {
            Fields.copyChanges(sharing.results, beforeLastPass, kernel, copies[i]);
        }
        beforeLastPass = Kernel.shallowCopyOf(kernel);
    }

    @Override
    public Object[] newLocalArrays() {
        return analysis.newLocalArrays(template);
    }

    @Override
    public RuntimeException brokenBarrier(String message, Throwable cause) {
        return new AparapiBrokenBarrierException(message, cause);
    }

    private void checkBarriers() {
        if (analysis.sharesPrivateArrays) {
            throw new IllegalStateException(code + " has barriers, so in Java its private arrays"
                    + " must be instance fields of the kernel itself");
        }
        if (sharing.usesOriginal && analysis.locksKernel) {
            throw new IllegalStateException(code + " has barriers and shares fields, so in Java it"
                    + " cannot synchronise on the kernel, whose lock the caller holds: use another"
                    + " object as the lock");
        }
    }
}
