package library;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import support.Computation;

/** Where the JDK takes an object to equal itself without asking it, and where it does ask. */
class EqualityTest {
    /** With a NaN, it does not equal itself. */
    record Reading(float value) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Reading reading && reading.value == value;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    record Entry(Reading reading, Integer number) {}

    record Point(int x, float y) {}

    static long compare(Reading a, Reading b) {
        Reading[] first = {a, null};
        Reading[] second = {b, null};
        return (Objects.equals(a, b) ? 1 : 0)
                | (Arrays.equals(first, second) ? 2 : 0)
                | (Arrays.mismatch(first, second) < 0 ? 4 : 0)
                | (Optional.ofNullable(a).equals(Optional.ofNullable(b)) ? 8 : 0)
                | (new Entry(a, 1000).equals(new Entry(b, 1000)) ? 16 : 0)
                | (Predicate.isEqual(a).test(b) ? 32 : 0);
    }

    @Test
    void objectsOfTheHost() {
        Reading[] readings = {new Reading(Float.NaN), new Reading(Float.NaN), new Reading(1),
            new Reading(1), null};
        new Computation() {
            @Override
            protected long compute(int item) {
                return compare(readings[item / 5], readings[item % 5]);
            }
        }.assertSameAsJvm(25);
    }

    @Test
    void objectsMadeInTheKernel() {
        new Computation() {
            @Override
            protected long compute(int item) {
                float value = item < 2 ? Float.NaN : 1;
                Reading reading = new Reading(value);
                return compare(reading, item % 2 == 0 ? reading : new Reading(value));
            }
        }.assertSameAsJvm(4);
    }

    /** A device refuses to compare boxes by identity, and need not. */
    @Test
    void boxesAndPlainRecordsAmongOthers() {
        new Computation() {
            private Object make(int kind) {
                return kind < 2 ? (Object) Integer.valueOf(kind)
                        : kind < 4 ? new Point(kind, Float.NaN) : new Reading(Float.NaN);
            }

            @Override
            protected long compute(int item) {
                Object a = make(item / 5);
                return (Objects.equals(a, make(item % 5)) ? 1 : 0) | (Objects.equals(a, a) ? 2 : 0);
            }
        }.assertSameAsJvm(25);
    }
}
