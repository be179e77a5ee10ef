package bc2cl.internal.device;

import bc2cl.internal.jni.Shared.Command;
import bc2cl.internal.jni.Shared.CommandTime;

/** One OpenCL command, with its times in nanoseconds by the device's clock. */
public final class ProfileEvent {
    public final Command command;
    /** The name of the data that was copied; null for a run. */
    public final String label;
    public final long queued;
    public final long submitted;
    public final long started;
    public final long ended;

    ProfileEvent(Command command, String label, long[] times, int at) {
        this.command = command;
        this.label = label;
        queued = times[at + CommandTime.QUEUED];
        submitted = times[at + CommandTime.SUBMITTED];
        started = times[at + CommandTime.STARTED];
        ended = times[at + CommandTime.ENDED];
    }
}
