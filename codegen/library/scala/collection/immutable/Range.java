package scala.collection.immutable;

/** Scala's {@code for (i <- a until b by s)}, as a loop whose bounds the translator can follow. */
public abstract class Range {
    private int start;

    private int end;

    private int step;

    private Range() {}

    public abstract boolean isInclusive();

    public final <U> void foreach(scala.Function1<Object, U> body) {
        if (step == 1 && !isInclusive()) {
            for (int i = start; i < end; i++) {
                body.apply(i);
            }
            return;
        }
        // Counting in a long keeps the last step from wrapping.
        long stop = (long) end + (isInclusive() ? Integer.signum(step) : 0);
        for (long i = start; step > 0 ? i < stop : i > stop; i += step) {
            body.apply((int) i);
        }
    }
}
