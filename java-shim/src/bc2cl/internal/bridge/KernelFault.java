package bc2cl.internal.bridge;

/** The kernel's own code threw. The cause is the exception that the JVM would have thrown. */
public final class KernelFault extends Exception {
    private static final long serialVersionUID = 1L;

    private final int[] globalId;
    private final int pass;

    KernelFault(Throwable cause, int[] globalId, int pass) {
        super(null, cause);
        this.globalId = globalId;
        this.pass = pass;
    }

    /** The failing work-item's id in dimension 0, 1 or 2. */
    public int globalId(int dimension) {
        return globalId[dimension];
    }

    public int pass() {
        return pass;
    }
}
