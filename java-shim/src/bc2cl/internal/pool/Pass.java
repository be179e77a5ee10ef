package bc2cl.internal.pool;

import bc2cl.internal.support.PageFaults;

/** A pass without barriers, of which each thread that takes part runs some work-items. */
abstract class Pass {
    final PoolRun run;
    final int pass;

    Pass(PoolRun run, int pass) {
        this.run = run;
        this.pass = pass;
    }

    /** Runs the work-items of the thread with this number. */
    abstract void runItems(PoolBody.Worker worker, WorkItem item, int number) throws Throwable;

    /** As {@link #runWorker}, and meanwhile the thread is among those that a cancel watches. */
    final void runWatchedWorker(int number) {
        try {
            run.threads.add(Thread.currentThread());
            runWorker(number);
        } catch (Error e) {
            run.fail(new WorkItem(run, pass), e);
        } finally {
            run.threads.remove(Thread.currentThread());
        }
    }

    /** Gives the current thread a worker, runs its items, and records what they throw. */
    final void runWorker(int number) {
        WorkItem item = new WorkItem(run, pass);
        WorkItem outer = WorkItem.makeCurrent(item);
        try {
            PoolBody.Worker worker = run.body.newWorker(number, item);
            try {
                runItems(worker, item, number);
            } finally {
                worker.finish();
                PageFaults.throwPending();
            }
        } catch (Throwable e) {
            run.fail(item, e);
        } finally {
            WorkItem.makeCurrent(outer);
        }
    }
}
