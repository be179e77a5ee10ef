package java.util.concurrent.atomic;

import bc2cl.device.MadeOnly;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Plain updates, for a reference that never leaves its work-item. Any other is an exit. */
final class AtomicReferencePatch {
    private AtomicReferencePatch() {}

    @MadeOnly
    public static <V> void lazySet(AtomicReference<V> holder, V next) {
        holder.set(next);
    }

    @MadeOnly
    public static <V> V getAndSet(AtomicReference<V> holder, V next) {
        V old = getUnshared(holder);
        holder.set(next);
        return old;
    }

    @MadeOnly
    public static <V> boolean compareAndSet(AtomicReference<V> holder, V expected, V next) {
        if (getUnshared(holder) != expected) {
            return false;
        }
        holder.set(next);
        return true;
    }

    @MadeOnly
    public static <V> V getAndUpdate(AtomicReference<V> holder, UnaryOperator<V> function) {
        V old;
        do {
            old = getUnshared(holder);
        } while (!replace(holder, old, function.apply(old)));
        return old;
    }

    @MadeOnly
    public static <V> V updateAndGet(AtomicReference<V> holder, UnaryOperator<V> function) {
        holder.getAndUpdate(function);
        return holder.get();
    }

    @MadeOnly
    public static <V> V getAndAccumulate(AtomicReference<V> holder, V operand,
            BinaryOperator<V> function) {
        V old;
        do {
            old = getUnshared(holder);
        } while (!replace(holder, old, function.apply(old, operand)));
        return old;
    }

    @MadeOnly
    public static <V> V accumulateAndGet(AtomicReference<V> holder, V operand,
            BinaryOperator<V> function) {
        holder.getAndAccumulate(operand, function);
        return holder.get();
    }

    /** A lock is dropped if no other thread can reach its object, and is otherwise an exit. */
    private static <V> V getUnshared(AtomicReference<V> holder) {
        synchronized (holder) {
            return holder.get();
        }
    }

    /** Fails if the function has set the reference. New boxes and strings go by their contents. */
    private static <V> boolean replace(AtomicReference<V> holder, V old, V next) {
        if (holder.get() != old) {
            return false;
        }
        holder.set(next);
        return true;
    }
}
