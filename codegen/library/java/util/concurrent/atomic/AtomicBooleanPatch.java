package java.util.concurrent.atomic;

import bc2cl.device.Intrinsics;

/** No result takes a branch, so a loop is taken to wait for a flag only if it looks at one. */
final class AtomicBooleanPatch {
    private AtomicBooleanPatch() {}

    public static void lazySet(AtomicBoolean flag, boolean next) {
        flag.set(next);
    }

    public static boolean getAndSet(AtomicBoolean flag, boolean next) {
        return Intrinsics.atomicExchangeFlag(flag, next);
    }

    public static boolean compareAndSet(AtomicBoolean flag, boolean expected, boolean next) {
        return Intrinsics.atomicCompareExchangeFlag(flag, expected, next) ^ expected ^ true;
    }
}
