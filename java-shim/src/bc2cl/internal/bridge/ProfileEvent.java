package bc2cl.internal.bridge;

/** One OpenCL command, with its times in nanoseconds by the device's clock. */
public final class ProfileEvent {
    /** What the command did. */
    public enum Kind { WRITE, RUN, READ }

    public final Kind kind;
    /** The name of the data that was copied; null for a run. */
    public final String label;
    public final long queued;
    public final long submitted;
    public final long started;
    public final long ended;

    ProfileEvent(Kind kind, String label, long[] times, int at) {
        this.kind = kind;
        this.label = label;
        queued = times[at];
        submitted = times[at + 1];
        started = times[at + 2];
        ended = times[at + 3];
    }
}
