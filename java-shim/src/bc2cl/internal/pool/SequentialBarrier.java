package bc2cl.internal.pool;

/** The barrier of a group whose members run one after another, and so cannot wait for others. */
final class SequentialBarrier implements Barrier {
    private final PoolRun run;
    private boolean cancelled;

    SequentialBarrier(PoolRun run) {
        this.run = run;
    }

    @Override
    public boolean isOpen() {
        return cancelled || run.range.groupSize() == 1;
    }

    @Override
    public void await() {
        if (!isOpen()) {
            throw run.fail(new IllegalStateException(run.body.name() + " reached a barrier while"
                    + " its work-items ran one after another: use a local size of 1, or mode JTP"
                    + " with the barrier called from the kernel's own class; the range is "
                    + run.range));
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
    }

    @Override
    public void breakFor(Throwable cause) {
        run.fail(run.body.brokenBarrier(cause != null ? cause.toString() : null, cause));
    }
}
