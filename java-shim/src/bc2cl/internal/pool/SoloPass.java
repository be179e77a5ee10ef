package bc2cl.internal.pool;

/**
 * The start of a function's pass on the calling thread alone. The work may have grown since it was
 * timed, so it runs in a few growing stretches of whole layers, and stops if the rest looks long.
 */
final class SoloPass extends Pass {
    private static final int FIRST_FRACTION = 16;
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

    @Override
    void runItems(PoolBody.Worker worker, WorkItem item, int number) throws Throwable {
        long items = run.endItem - next;
        long stretch = pace.isBrief(items) ? items / FIRST_FRACTION : 0;
        stretch += run.layerSize - stretch % run.layerSize;
        long startedAt = System.nanoTime();
        long nanos;
        do {
            long end = Math.min(next + stretch, run.endItem);
            run.runItems(worker, item, next, end);
            next = end;
            stretch *= GROWTH;
            nanos = System.nanoTime() - startedAt;
        } while (next < run.endItem && !run.hasFailed()
                && (nanos < allowance || isRestBrief(nanos)));
        pace.record(next - run.firstItem, nanos);
    }

    private boolean isRestBrief(long nanos) {
        double nanosPerItem = (double) nanos / (next - run.firstItem);
        return nanosPerItem * (run.endItem - next) < 2 * Pace.BRIEF_NANOS;
    }
}
