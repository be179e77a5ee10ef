package library;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import support.Computation;

/** Arrays, Random, AtomicInteger and the functional interfaces work as on the JVM. */
class UtilitiesTest {
    @Test
    void sortingAndSearching() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                int[] ints = new int[24];
                Arrays.setAll(ints, i -> INTS[(first + i * second) % INTS.length]);
                Arrays.sort(ints);
                same("sort", Arrays.hashCode(ints));
                same("binarySearch", Arrays.binarySearch(ints, INTS[second]));
                double[] reals = Arrays.copyOf(REALS, 28);
                reals[first] = REALS[second];
                same("equals", Arrays.equals(reals, Arrays.copyOf(REALS, 28)));
                sameOrThrows("sort of a range", () -> {
                    Arrays.sort(reals, first - 2, second + 5);
                    return Arrays.hashCode(reals);
                });
                Arrays.sort(reals);
                same("binarySearch of doubles", Arrays.binarySearch(reals, REALS[first]));
            }
        }.check();
    }

    @Test
    void sortingKeepsTheOrderOfNaNs() {
        new Computation() {
            @Override
            protected long compute(int item) {
                Random random = new Random(item);
                double[] reals = new double[60];
                Arrays.setAll(reals, i -> random.nextBoolean() ? random.nextDouble()
                        : Double.longBitsToDouble(0x7ff8L << 48 | random.nextLong()));
                Arrays.sort(reals, item % 3, reals.length - item % 5);
                long digest = 0;
                for (double real : reals) {
                    digest = 31 * digest + Double.doubleToRawLongBits(real);
                }
                return digest;
            }
        }.assertSameAsJvm(50);
    }

    @Test
    void forEachAsksForOneElementAtATime() {
        new Computation() {
            @Override
            protected long compute(int item) {
                Iterable<Integer> countdown = () -> new Iterator<>() {
                    private int left = item;

                    @Override
                    public boolean hasNext() {
                        return left > 0;
                    }

                    @Override
                    public Integer next() {
                        return left--;
                    }

                    @Override
                    public void forEachRemaining(Consumer<? super Integer> action) {
                        action.accept(-1);
                    }
                };
                long[] sum = {0};
                countdown.forEach(number -> sum[0] += number);
                return sum[0];
            }
        }.assertSameAsJvm(5);
    }

    @Test
    void copyingAndFilling() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                long[] longs = Arrays.copyOf(LONGS, 20);
                sameOrThrows("arraycopy", () -> {
                    System.arraycopy(longs, first - 1, longs, second - 1, 5);
                    return Arrays.hashCode(longs);
                });
                int from = first - 1;
                sameOrThrows("copyOfRange", () -> {
                    return Arrays.hashCode(Arrays.copyOfRange(longs, from, second));
                });
                byte[] bytes = new byte[20];
                sameOrThrows("fill", () -> {
                    Arrays.fill(bytes, first - 1, second, (byte) -3);
                    return Arrays.hashCode(bytes);
                });
            }
        }.check();
    }

    @Test
    void seededRandom() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                Random random = new Random(LONGS[first]);
                same("nextInt", random.nextInt());
                same("nextLong", random.nextLong());
                same("nextBoolean", random.nextBoolean());
                same("nextFloat", random.nextFloat());
                same("nextDouble", random.nextDouble());
                sameOrThrows("nextInt", () -> random.nextInt(INTS[second]));
                byte[] bytes = new byte[7];
                random.nextBytes(bytes);
                same("nextBytes", Arrays.hashCode(bytes));
                same("nextGaussian", random.nextGaussian());
                same("nextGaussian", random.nextGaussian());
            }
        }.check();
    }

    @Test
    void atomicsAndFunctions() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                int x = INTS[first];
                int y = INTS[second];
                AtomicInteger cell = cells[first * INTS.length + second];
                cell.set(x);
                same("getAndAdd", cell.getAndAdd(y));
                same("addAndGet", cell.addAndGet(y));
                same("incrementAndGet", cell.incrementAndGet());
                same("getAndDecrement", cell.getAndDecrement());
                same("compareAndSet", cell.compareAndSet(x, 5));
                same("accumulateAndGet", cell.accumulateAndGet(y, Math::max));
                same("getAndUpdate", cell.getAndUpdate(v -> v * 3));
                same("getAndSet", cell.getAndSet(1));
                IntUnaryOperator twice = v -> 2 * v;
                same("andThen", twice.andThen(v -> v + y).compose(v -> v ^ 5).applyAsInt(x));
                IntPredicate odd = v -> (v & 1) != 0;
                same("or", odd.negate().or(v -> v > y).test(x));
                Comparator<Integer> order = Comparator.comparingInt(v -> v & 3);
                same("thenComparing", order.thenComparing(Comparator.reverseOrder()).compare(x, y));
            }

            private final AtomicInteger[] cells = Stream.generate(AtomicInteger::new)
                                                          .limit(INTS.length * INTS.length)
                                                          .toArray(AtomicInteger[] ::new);
        }.check();
    }
}
