package bc2cl.internal.pool;

/**
 * The start of a function's pass on the calling thread alone. The work may have grown since it was
 * timed, so it runs in a few growing stretches, and stops if the rest looks long.
 */
final class SoloPass extends Pass {
    private static final int FRACTION = 16;
    private static final int GROWTH = 4;

    private final Pace pace;
    /** For so long it goes on whatever is left. */
    private final long allowance;
    private long next;

    SoloPass(PoolRun run, int pass, Pace pace, long allowance) {
        super(run, pass);
        this.pace = pace;
        this.allowance = allowance;
        next = run.firstItem;
    }

    /** The first work-item that has not run. */
    long next() {
        return next;
    }

    /** A pass that is not known to be brief starts with one work-item, and takes small steps. */
    @Override
    void runItems(PoolBody.Worker worker, WorkItem item, int number) throws Throwable {
        long items = run.endItem - next;
        boolean isBrief = pace.isBrief(items);
        long stretch = isBrief ? items / FRACTION + 1 : 1;
        long longest = isBrief ? items : items / FRACTION + 1;
        long startedAt = System.nanoTime();
        long nanos;
        do {
            long end = Math.min(next + stretch, run.endItem);
            run.runItems(worker, item, next, end);
            next = end;
            stretch = Math.min(GROWTH * stretch, longest);
            nanos = System.nanoTime() - startedAt;
        } while (next < run.endItem && !run.hasFailed()
                && (nanos < allowance || isRestBrief(nanos)));
        pace.record(next - run.firstItem, nanos);
    }

    private boolean isRestBrief(long nanos) {
        double nanosPerItem = (double) nanos / (next - run.firstItem);
        return nanosPerItem * (run.endItem - next) < Pace.SOLO_NANOS;
    }
}
