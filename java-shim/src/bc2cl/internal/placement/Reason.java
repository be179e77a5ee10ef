package bc2cl.internal.placement;

import java.util.concurrent.TimeUnit;

/** Why a placed call ran where it did, in the words of {@code bc2cl.explain}. */
enum Reason {
    NESTED("a work-item made it"),
    BRIEF("it is too brief to be worth a launch"),
    FEW("it has too few indices to fill a device"),
    YOUNG("its function has not yet run long enough to be worth a build", 20),
    DRIVERS_STARTING("the drivers are starting", 20),
    BUILDING("its program is being built", 20),
    NO_DEVICE("there is no OpenCL device for it", 10_000),
    INEXACT_IN_JAVA("a device might give other bits, so that timing must not decide. Give"
            + " -Dbc2cl.device=best or use Scope.on to run it there, or use StrictMath", 1000),
    INEXACT_ON_DEVICE("Java might give other bits, and such code takes the device from a count of "
            + Placement.LARGE_COUNT + " on, or " + Placement.FEWEST_INDICES
            + " if it has a long loop, or if a scope keeps arrays there"),
    KEPT("a scope keeps arrays there"),
    HANDED_OVER("the device became ready while Java was at work, and took the rest"),
    SOME_STEPS("the device was not ready for all of its steps"),
    TRIAL("that is being timed"),
    FASTER("that has proved faster"),
    FELL_BACK("the device could not run it", 1000);

    final String text;
    /** For what keeps a call from the device: how long Java runs before that is asked again. */
    final long waitNanos;

    Reason(String text) {
        this(text, 0);
    }

    Reason(String text, long waitMillis) {
        this.text = text;
        waitNanos = TimeUnit.MILLISECONDS.toNanos(waitMillis);
    }

    /** Inexact code has no choice, and kept arrays would have to come home for a trial in Java. */
    boolean isTimed() {
        return this != INEXACT_ON_DEVICE && this != KEPT;
    }
}
