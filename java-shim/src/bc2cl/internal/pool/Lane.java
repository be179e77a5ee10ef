package bc2cl.internal.pool;

import com.aparapi.Kernel;
import com.aparapi.internal.kernel.IKernelBarrier;

/**
 * One thread's copy of the kernel, running work-items one after another. It is made by that thread,
 * so that the ids of two threads do not share a cache line.
 */
final class Lane {
    final WorkItem item;
    private final PoolLaunch launch;
    private final Survey survey;
    private final Kernel copy;
    /** Null if no field can hold a result. */
    private final Kernel atStart;
    private final KernelAccess access = KernelAccess.get();
    /** While work-items take turns: where the current one keeps its own values between them. */
    private Kernel resting;

    Lane(PoolLaunch launch, Kernel copy, int pass) {
        this.launch = launch;
        this.copy = copy;
        survey = launch.survey;
        item = new WorkItem(launch, pass);
        access.attach(copy, item);
        atStart = launch.sharing.results.isEmpty() ? null : access.shallowCopy(copy);
    }

    /** Runs the work-items from one index up to another, counted with dimension 0 fastest. */
    void runItems(long from, long to) throws Throwable {
        int width = launch.grid.globalSize(0);
        int height = launch.grid.globalSize(1);
        long next = from;
        while (next < to) {
            long row = next / width;
            int first = (int) (next % width);
            int count = (int) Math.min(width - first, to - next);
            item.moveToRow((int) (row % height), (int) (row / height));
            runRow(first, first + count);
            next += count;
        }
    }

    /** Runs whole groups that have local memory but no barrier. */
    void runGroups(long from, long to) throws Throwable {
        for (long group = from; group < to; group++) {
            enterGroup(launch.newLocalArrays(), null);
            for (long member = 0; member < launch.grid.groupSize(); member++) {
                runMember(group, member);
            }
        }
    }

    /** Hands the kernel the results of work-items that had no copies of their own. */
    void finish() {
        Fields.copyChanges(launch.sharing.results, atStart, copy, launch.kernel);
    }

    void enterGroup(Object[] localArrays, IKernelBarrier barrier) {
        for (int i = 0; i < localArrays.length; i++) {
            survey.localArrays.get(i).set(copy, localArrays[i]);
        }
        item.setBarrier(barrier != null && launch.sharing.takesTurns ? new TurnEnd(barrier)
                : barrier);
    }

    void runMember(long group, long member) throws Throwable {
        item.moveToMember(group, member);
        runItem();
    }

    private void runRow(int from, int to) throws Throwable {
        if (launch.code.isRun() && !launch.sharing.copiesEachItem && survey.privateArrays.isEmpty()
                && !launch.sharing.usesOriginal) {
            access.runRow(copy, from, to);
            return;
        }
        for (int x = from; x < to; x++) {
            item.moveInRow(x);
            runItem();
        }
    }

    private void runItem() throws Throwable {
        Sharing sharing = launch.sharing;
        if (sharing.usesOriginal && !sharing.takesTurns) {
            launch.code.invoke(launch.kernel);
            return;
        }
        Kernel own = sharing.copiesEachItem ? access.shallowCopy(copy) : copy;
        for (int i = 0; i < survey.privateArrays.size(); i++) {
            ScratchField field = survey.privateArrays.get(i);
            field.set(own, field.newArray(launch.kernel));
        }
        if (sharing.takesTurns) {
            runInTurns(own);
            return;
        }
        try {
            launch.code.invoke(own);
        } finally {
            if (own != copy) {
                Fields.copyChanges(sharing.results, copy, own, launch.kernel);
            }
        }
    }

    private void runInTurns(Kernel own) throws Throwable {
        resting = own;
        beginTurn();
        try {
            launch.code.invoke(launch.kernel);
        } finally {
            endTurn();
        }
    }

    private void beginTurn() {
        launch.turn.lock();
        Fields.swap(launch.ownFields, resting, launch.kernel);
    }

    private void endTurn() {
        Fields.swap(launch.ownFields, resting, launch.kernel);
        launch.turn.unlock();
    }

    /** A barrier at which the work-item lets the others have their turns. */
    private final class TurnEnd implements IKernelBarrier {
        private final IKernelBarrier barrier;

        TurnEnd(IKernelBarrier barrier) {
            this.barrier = barrier;
        }

        @Override
        public boolean isReleasable() {
            return barrier.isReleasable();
        }

        @Override
        public boolean block() throws InterruptedException {
            endTurn();
            try {
                return barrier.block();
            } finally {
                beginTurn();
            }
        }

        @Override
        public void cancelBarrier() {
            barrier.cancelBarrier();
        }

        @Override
        public void breakBarrier(Throwable cause) {
            barrier.breakBarrier(cause);
        }
    }
}
