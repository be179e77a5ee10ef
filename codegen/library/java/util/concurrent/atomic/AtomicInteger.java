package java.util.concurrent.atomic;

import bc2cl.device.Intrinsics;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** An int that is updated with OpenCL's atomic functions. */
public class AtomicInteger extends Number {
    private volatile int value;

    public AtomicInteger() {}

    public AtomicInteger(int value) {
        this.value = value;
    }

    public final int get() {
        return value;
    }

    public final int getPlain() {
        return value;
    }

    public final int getOpaque() {
        return value;
    }

    public final int getAcquire() {
        return value;
    }

    public final void set(int next) {
        value = next;
    }

    public final void lazySet(int next) {
        value = next;
    }

    public final void setPlain(int next) {
        value = next;
    }

    public final void setOpaque(int next) {
        value = next;
    }

    public final void setRelease(int next) {
        value = next;
    }

    public int intValue() {
        return value;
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

    public final int getAndSet(int next) {
        return Intrinsics.atomicExchange(this, next);
    }

    public final int getAndAdd(int delta) {
        return Intrinsics.atomicAdd(this, delta);
    }

    public final int getAndIncrement() {
        return getAndAdd(1);
    }

    public final int getAndDecrement() {
        return getAndAdd(-1);
    }

    public final int addAndGet(int delta) {
        return getAndAdd(delta) + delta;
    }

    public final int incrementAndGet() {
        return addAndGet(1);
    }

    public final int decrementAndGet() {
        return addAndGet(-1);
    }

    public final int compareAndExchange(int expected, int next) {
        return Intrinsics.atomicCompareExchange(this, expected, next);
    }

    public final int compareAndExchangeAcquire(int expected, int next) {
        return Intrinsics.atomicCompareExchange(this, expected, next);
    }

    public final int compareAndExchangeRelease(int expected, int next) {
        return Intrinsics.atomicCompareExchange(this, expected, next);
    }

    public final boolean compareAndSet(int expected, int next) {
        return compareAndExchange(expected, next) == expected;
    }

    public final boolean weakCompareAndSet(int expected, int next) {
        return compareAndExchange(expected, next) == expected;
    }

    public final boolean weakCompareAndSetPlain(int expected, int next) {
        return compareAndExchange(expected, next) == expected;
    }

    public final boolean weakCompareAndSetVolatile(int expected, int next) {
        return compareAndExchange(expected, next) == expected;
    }

    public final boolean weakCompareAndSetAcquire(int expected, int next) {
        return compareAndExchange(expected, next) == expected;
    }

    public final boolean weakCompareAndSetRelease(int expected, int next) {
        return compareAndExchange(expected, next) == expected;
    }

    public final int getAndUpdate(IntUnaryOperator function) {
        int old;
        int next;
        do {
            old = value;
            next = function.applyAsInt(old);
        } while (!compareAndSet(old, next));
        return old;
    }

    public final int updateAndGet(IntUnaryOperator function) {
        int old;
        int next;
        do {
            old = value;
            next = function.applyAsInt(old);
        } while (!compareAndSet(old, next));
        return next;
    }

    public final int getAndAccumulate(int operand, IntBinaryOperator function) {
        int old;
        int next;
        do {
            old = value;
            next = function.applyAsInt(old, operand);
        } while (!compareAndSet(old, next));
        return old;
    }

    public final int accumulateAndGet(int operand, IntBinaryOperator function) {
        int old;
        int next;
        do {
            old = value;
            next = function.applyAsInt(old, operand);
        } while (!compareAndSet(old, next));
        return next;
    }
}
