package com.aparapi;

import bc2cl.internal.pool.Barrier;
import bc2cl.internal.pool.PoolBody;
import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.support.Fields;
import com.aparapi.internal.analysis.EntryAnalysis;
import com.aparapi.internal.analysis.FieldSharing;
import com.aparapi.internal.analysis.ScratchField;

/** One thread's copy of a kernel, running work-items one after another. */
final class KernelWorker implements PoolBody.Worker {
    private final KernelCopies shared;
    private final EntryAnalysis analysis;
    private final FieldSharing sharing;
    private final Kernel copy;
    private final WorkItem item;
    /** The copy as it was at first. Null if no field can hold a result. */
    private final Kernel atStart;
    /** If work-items take turns: holds the current one's own field values between its turns. */
    private Kernel betweenTurns;

    KernelWorker(KernelCopies shared, Kernel copy, WorkItem item) {
        this.shared = shared;
        this.copy = copy;
        this.item = item;
        analysis = shared.analysis;
        sharing = shared.sharing;
        Kernel.attachCopy(copy, shared.kernel, item);
        atStart = sharing.results.isEmpty() ? null : Kernel.shallowCopyOf(copy);
    }

    @Override
    public void runRow(int from, int to) throws Throwable {
        if (shared.code.isRun() && !sharing.copiesEachItem && analysis.privateArrays.isEmpty()
                && !sharing.usesOriginal) {
            Kernel.runRowOn(copy, from, to);
            return;
        }
        for (int x = from; x < to; x++) {
            item.moveInRow(x);
            runItem();
        }
    }

    @Override
    public Barrier enterGroup(Object[] localArrays, Barrier barrier) {
        for (int i = 0; i < localArrays.length; i++) {
            analysis.localArrays.get(i).set(copy, localArrays[i]);
        }
        return barrier != null && sharing.takesTurns ? new TurnEnd(barrier) : barrier;
    }

    /** Copies to the kernel the fields that work-items assigned on the thread's copy. */
    @Override
    public void finish() {
        Fields.copyChanges(sharing.results, atStart, copy, shared.kernel);
    }

    private void runItem() throws Throwable {
        if (sharing.usesOriginal && !sharing.takesTurns) {
            shared.code.invoke(shared.kernel);
            return;
        }
        Kernel own = sharing.copiesEachItem ? Kernel.shallowCopyOf(copy) : copy;
        for (int i = 0; i < analysis.privateArrays.size(); i++) {
            ScratchField field = analysis.privateArrays.get(i);
            field.set(own, field.newArray(shared.kernel));
        }
        if (sharing.takesTurns) {
            runInTurns(own);
            return;
        }
        try {
            shared.code.invoke(own);
        } finally {
            if (own != copy) {
                Fields.copyChanges(sharing.results, copy, own, shared.kernel);
            }
        }
    }

    private void runInTurns(Kernel own) throws Throwable {
        betweenTurns = own;
        beginTurn();
        try {
            shared.code.invoke(shared.kernel);
        } finally {
            endTurn();
        }
    }

    private void beginTurn() {
        shared.turn.lock();
        Fields.swap(shared.ownFields, betweenTurns, shared.kernel);
    }

    private void endTurn() {
        Fields.swap(shared.ownFields, betweenTurns, shared.kernel);
        shared.turn.unlock();
    }

    /** A barrier at which the work-item lets the others have their turns. */
    private final class TurnEnd implements Barrier {
        private final Barrier barrier;

        TurnEnd(Barrier barrier) {
            this.barrier = barrier;
        }

        @Override
        public void await() {
            endTurn();
            try {
                barrier.await();
            } finally {
                beginTurn();
            }
        }

        @Override
        public void cancel() {
            barrier.cancel();
        }

        @Override
        public void breakFor(Throwable cause) {
            barrier.breakFor(cause);
        }
    }
}
