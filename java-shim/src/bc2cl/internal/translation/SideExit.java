package bc2cl.internal.translation;

import bc2cl.internal.jni.Shared.ExitKind;

/** A place where a work-item leaves the device, to run in the JVM from its start. */
public final class SideExit {
    public final ExitKind kind;
    /** The place and the reason, then the calls that lead there and any advice, a line for each. */
    public final String report;

    SideExit(ExitKind kind, String report) {
        this.kind = kind;
        this.report = report;
    }
}
