package java.util.concurrent.atomic;

import bc2cl.device.Intrinsics;

/**
 * A sum in one atomic number, which the host adds to its own after the call. It is final, since the
 * host would then run a subclass's method a second time.
 */
public final class LongAdder extends Number {
    private volatile long value;

    public LongAdder() {}

    public void add(long amount) {
        Intrinsics.atomicAddToSum(this, amount);
    }

    public long sum() {
        return value;
    }

    public int intValue() {
        return (int) value;
    }

    public long longValue() {
        return value;
    }

    public float floatValue() {
        return value;
    }

    public double doubleValue() {
        return value;
    }
}
