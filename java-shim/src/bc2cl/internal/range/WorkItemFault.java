package bc2cl.internal.range;

/** A work-item threw, on a device or in Java. The cause is its exception. */
public final class WorkItemFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Always has three elements. */
    public final int[] globalId;
    public final int pass;

    public WorkItemFault(Throwable cause, int[] globalId, int pass) {
        super(null, cause, false, false);
        this.globalId = globalId;
        this.pass = pass;
    }
}
