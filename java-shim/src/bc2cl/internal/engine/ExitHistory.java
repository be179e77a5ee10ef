package bc2cl.internal.engine;

import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.translation.Translation;

/**
 * Keeps a translation off the device while most of its work-items leave it anyway. The device gets
 * another try after a number of calls that grows each time, since the data may change. Thread-safe.
 */
final class ExitHistory {
    private static final int FIRST_INTERVAL = 8;
    private static final int LONGEST_INTERVAL = 2048;

    /** Why most work-items left at the last call on a device; null if they did not. */
    private String reason;
    private int interval = FIRST_INTERVAL;
    private int callsToSkip;

    /** For a translation that has exits. */
    static ExitHistory of(Translation translation) {
        return translation.attachment(ExitHistory.class, ExitHistory.class, ExitHistory::new);
    }

    /** Throws, as for a body that cannot be translated, if this call is to skip the device. */
    synchronized void check() throws DeviceException {
        if (callsToSkip > 0) {
            callsToSkip--;
            throw new DeviceException(DeviceException.Kind.UNTRANSLATABLE, reason);
        }
    }

    /** Records a call on a device. The reason is null unless most of its work-items left. */
    synchronized void record(String newReason) {
        if (newReason == null) {
            interval = FIRST_INTERVAL;
            callsToSkip = 0;
        } else if (reason != null) {
            callsToSkip = interval;
            interval = Math.min(4 * interval, LONGEST_INTERVAL);
        }
        reason = newReason;
    }
}
