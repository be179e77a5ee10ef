package com.aparapi;

/** One OpenCL command, with its times in nanoseconds by the device's clock. */
public class ProfileInfo {
    private final String label;
    private final TYPE type;
    private final long start;
    private final long end;
    private final long submit;
    private final long queued;

    /** Read, execute, write. */
    private enum TYPE { R, X, W }

    /**
     * Describes a command.
     *
     * @param label the name of the data that was copied, or null for a run
     * @param type 0 for a read, 1 for a run, 2 for a write
     */
    public ProfileInfo(String label, int type, long start, long end, long submit, long queued) {
        this.label = label == null ? "exec()" : label;
        this.type = TYPE.values()[type];
        this.start = start;
        this.end = end;
        this.submit = submit;
        this.queued = queued;
    }

    public long getStart() {
        return start;
    }

    public long getEnd() {
        return end;
    }

    public long getSubmit() {
        return submit;
    }

    public long getQueued() {
        return queued;
    }

    /** The name of the field that was copied, or {@code exec()}. */
    public String getLabel() {
        return label;
    }

    /** Prints as R for a read, X for a run or W for a write. */
    public TYPE getType() {
        return type;
    }

    @Override
    public String toString() {
        return "ProfileInfo[" + type + " '" + label + "' start=" + start + ", end=" + end
                + ", submit=" + submit + ", queued=" + queued + ", duration=" + (end - start) + "]";
    }
}
