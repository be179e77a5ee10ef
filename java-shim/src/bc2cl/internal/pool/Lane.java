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
    private final KernelAccess access = KernelAccess.get();

    Lane(PoolLaunch launch, Kernel copy, int pass) {
        this.launch = launch;
        this.copy = copy;
        survey = launch.survey;
        item = new WorkItem(launch, pass);
        access.attach(copy, item);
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
            enterGroup(survey.newLocalArrays(launch.kernel), null);
            for (long member = 0; member < launch.grid.groupSize(); member++) {
                runMember(group, member);
            }
        }
    }

    void enterGroup(Object[] localArrays, IKernelBarrier barrier) {
        for (int i = 0; i < localArrays.length; i++) {
            survey.localArrays.get(i).set(copy, localArrays[i]);
        }
        item.setBarrier(barrier);
    }

    void runMember(long group, long member) throws Throwable {
        item.moveToMember(group, member);
        runItem();
    }

    private void runRow(int from, int to) throws Throwable {
        if (launch.code.isRun() && !survey.mayAssignFields && survey.privateArrays.isEmpty()) {
            access.runRow(copy, from, to);
            return;
        }
        for (int x = from; x < to; x++) {
            item.moveInRow(x);
            runItem();
        }
    }

    private void runItem() throws Throwable {
        Kernel own = survey.mayAssignFields ? access.shallowCopy(copy) : copy;
        for (int i = 0; i < survey.privateArrays.size(); i++) {
            ScratchField field = survey.privateArrays.get(i);
            field.set(own, field.newArray(launch.kernel));
        }
        launch.code.invoke(own);
    }
}
