package jdk.internal.misc;

/** JDK 21's readers can lock either with one of these or with a monitor, which is free here. */
public final class InternalLock {
    private InternalLock() {}

    public static Object newLockOr(Object monitor) {
        return monitor;
    }
}
