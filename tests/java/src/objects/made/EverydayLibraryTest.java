package objects.made;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static support.KernelAssertions.assertFailsWith;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import support.Computation;

/** Parts of the JDK that take objects or tables, compared with the JVM. */
class EverydayLibraryTest {
    private record Keyed(int key, int order) {
    }

    private record Countdown(int from) implements Iterable<Integer> {
        @Override
        public Iterator<Integer> iterator() {
            return new Iterator<>() {
                private int left = from;

                @Override
                public boolean hasNext() {
                    return left > 0;
                }

                @Override
                public Integer next() {
                    return left--;
                }
            };
        }
    }

    @Test
    void everyCodePointHasTheRunningJdksProperties() {
        new Computation() {
            @Override
            protected long compute(int item) {
                int c = item - 200;
                boolean[] flags = {
                    Character.isLetter(c), Character.isDigit(c), Character.isUpperCase(c),
                    Character.isLowerCase(c), Character.isWhitespace(c), Character.isAlphabetic(c),
                    Character.isJavaIdentifierStart(c), Character.isJavaIdentifierPart(c),
                    Character.isLetterOrDigit((char) c),
                };
                int[] numbers = {
                    Character.getType(c), Character.getNumericValue(c), Character.toUpperCase(c),
                    Character.toLowerCase(c), Character.toUpperCase((char) c),
                    Character.digit(c, 36), Character.digit(c, item % 39),
                };
                return (long) Arrays.hashCode(flags) << 32 ^ Arrays.hashCode(numbers);
            }
        }.assertSameAsJvm(Character.MAX_CODE_POINT + 400);
    }

    @Test
    void objectsAreSortedStablyAndArraysCompared() {
        new Computation() {
            @Override
            protected long compute(int item) {
                Keyed[] entries = new Keyed[9];
                Arrays.setAll(entries, i -> new Keyed(i * item % 4, i));
                Arrays.sort(entries, Comparator.comparingInt(Keyed::key));
                Integer[] boxes = {item, 7, 3, 11};
                Arrays.sort(boxes, 0, 3);
                int[] a = {1, item % 3, 2};
                int[] b = {1, 1};
                return Arrays.hashCode(new int[] {
                    Arrays.hashCode(entries), Arrays.hashCode(boxes), Arrays.compare(a, b),
                    Arrays.mismatch(a, b), Arrays.equals(a, 0, 2, b, 0, 2) ? 1 : 0,
                });
            }
        }.assertSameAsJvm(12);
    }

    @Test
    void optionalsIterablesAndBooleanConstants() {
        new Computation() {
            @Override
            protected long compute(int item) {
                long[] sum = {Boolean.TRUE.equals(item % 2 == 0) ? 1 : 0};
                new Countdown(item).forEach(n -> sum[0] = sum[0] * 3 + n);
                Optional<Keyed> found =
                        item % 3 == 0 ? Optional.empty() : Optional.of(new Keyed(item, 0));
                return sum[0] + found.map(Keyed::key).filter(key -> key > 4).orElse(-1);
            }
        }.assertSameAsJvm(12);
    }

    @Test
    void aCaughtMessageCanBeTestedAndPassedOn() {
        Computation kernel = new Computation() {
            @Override
            protected long compute(int item) {
                try {
                    if (item == 1) {
                        throw new ArithmeticException();
                    }
                    if (item > 1) {
                        throw new ArithmeticException("item " + item);
                    }
                    return 1 / item;
                } catch (ArithmeticException e) {
                    if (item == 3) {
                        throw new IllegalStateException(e.getMessage(), e);
                    }
                    return e.getMessage() == null ? 1 : 2;
                }
            }
        };
        kernel.assertSameAsJvm(3);
        Throwable passedOn =
                assertFailsWith(IllegalStateException.class, () -> kernel.assertSameAsJvm(4));
        assertEquals("item 3", passedOn.getMessage());
    }
}
