package bc2cl.internal.translation;

import bc2cl.internal.jni.Shared.ExitKind;

/** A place where a work-item leaves the device, to run in the JVM from its start. */
public final class SideExit {
    /** Whether the JVM is only needed to make an exception that nothing catches. */
    public final boolean isThrow;
    /** Whether the work-item has only run out of stack or heap. */
    public final boolean wantsRoom;
    /** The place and the reason, then the calls that lead there and any advice, a line for each. */
    public final String report;

    SideExit(ExitKind kind, String report) {
        isThrow = kind == ExitKind.THROW;
        wantsRoom = kind == ExitKind.LIMIT;
        this.report = report;
    }
}
