package heap;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static support.KernelAssertions.assertFailsWith;

import com.aparapi.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** Arrays and mutable objects that a kernel makes reach the host, with their identity. */
class ResultsTest {
    private static final int N = 1000;
    private static final int[] SIZES = IntStream.range(0, N).map(i -> i * 37 % 23).toArray();

    static final class Node {
        static final AtomicInteger MADE = new AtomicInteger();

        final int number;
        Node next;
        Object label;
        double weight = 0.5;

        Node(int number) {
            this.number = number;
            MADE.incrementAndGet();
        }
    }

    record Span(int first, long[] values) {}

    private static void assertAsInJava(IntFunction<Object> function) {
        Object[] actual = new Object[N];
        Strict.forEach(N, i -> actual[i] = function.apply(i));
        assertArrayEquals(IntStream.range(0, N).mapToObj(function).toArray(), actual);
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void rowsWhoseLengthsComeFromData(Place place) {
        double[][] rows = new double[N][];
        for (int call = 1; call <= 3; call++) {
            int factor = call;
            double[] old = rows[1];
            Strict.forEach(place, N, i -> {
                rows[i] = new double[SIZES[i] * factor];
                for (int k = 0; k < rows[i].length; k += 2) {
                    rows[i][k] += i + k;
                }
            });
            assertNotSame(old, rows[1]);
            assertNotSame(rows[0], rows[23]);
            for (int i = 0; i < N; i++) {
                int row = i;
                assertArrayEquals(IntStream.range(0, SIZES[i] * factor)
                        .mapToDouble(k -> k % 2 == 0 ? row + k : 0).toArray(), rows[i]);
            }
        }
    }

    /** The kernel has a shared heap, though its store turns out to be dead code. */
    @Test
    void noneIfEveryWorkItemThrowsFirst() {
        int[][] rows = new int[N][];
        assertFailsWith(ArithmeticException.class,
            () -> Strict.forEach(N, i -> rows[i] = new int[i / new Span(0, null).first()]));
        assertNull(rows[0]);
    }

    /** In so large a range, atomics whose results go unused are gathered in each thread first. */
    @Test
    void eachOfManyWorkItemsClaimsItsOwnPlace() {
        int[][] rows = new int[1 << 19][];
        Strict.forEach(rows.length, i -> rows[i] = new int[] {i});
        for (int i = 0; i < rows.length; i++) {
            assertEquals(i, rows[i][0]);
        }
    }

    @Test
    void arraysOfEachTypeAndOfArrays() {
        assertAsInJava(i -> new Object[] {
            new boolean[] {i % 2 == 0}, new byte[] {(byte) i}, new char[] {(char) -i},
            new short[] {(short) -i}, new float[SIZES[i]], new long[] {1L << i},
            new int[SIZES[i] % 3][2], i % 3 == 0 ? null : SIZES, i, 0.5 * i,
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void ringsKeepTheirIdentityAndAreConstructedOnce(Place place) {
        Node[] firsts = new Node[N];
        Node[] lasts = new Node[N];
        Object label = new Object();
        Node.MADE.set(0);
        Strict.forEach(place, N, i -> {
            Node last = new Node(0);
            firsts[i] = last;
            for (int k = 1; k <= SIZES[i]; k++) {
                last.next = new Node(k);
                last = last.next;
                last.weight += i;
            }
            last.next = firsts[i];
            last.label = label;
            lasts[i] = last;
        });
        assertEquals(N + Arrays.stream(SIZES).sum(), Node.MADE.get());
        for (int i = 0; i < N; i++) {
            Node node = firsts[i];
            for (int k = 1; k <= SIZES[i]; k++) {
                assertNull(node.label);
                node = node.next;
                assertEquals(k, node.number);
                assertEquals(i + 0.5, node.weight);
            }
            assertSame(lasts[i], node);
            assertSame(firsts[i], node.next);
            assertSame(label, node.label);
        }
    }

    @Test
    void aRecordThatHoldsANewArrayIsStoredTwice() {
        Span[] spans = new Span[N];
        List<?>[] lists = new List<?>[N];
        Strict.forEach(N, i -> {
            Span span = new Span(i, new long[SIZES[i] + 1]);
            spans[i] = span;
            lists[i] = Arrays.asList(span, span.values());
            span.values()[SIZES[i]] = i;
        });
        for (int i = 0; i < N; i++) {
            assertEquals(i, spans[i].values()[SIZES[i]]);
            assertSame(spans[i], lists[i].get(0));
            assertSame(spans[i].values(), lists[i].get(1));
        }
    }

    @Test
    void strings() {
        String[] words = {"plain", "\u03b1\u03b2\u03b3", "caf\u00e9"};
        assertAsInJava(i -> i % 5 == 0 ? words[i % 3].substring(1) : words[i % 3] + "-" + i);
    }

    @Test
    void collections() {
        assertAsInJava(i -> {
            Map<Integer, List<Integer>> byRemainder = new HashMap<>();
            for (int k = 0; k < SIZES[i]; k++) {
                byRemainder.computeIfAbsent(k % 3, key -> new ArrayList<>()).add(i * k);
            }
            return byRemainder;
        });
    }

    @Test
    void aChainLongerThanAStackIsRebuilt() {
        Node[] heads = new Node[2];
        Strict.forEach(2, i -> {
            Node head = null;
            for (int k = 0; k < 200_000; k++) {
                Node node = new Node(k);
                node.next = head;
                head = node;
            }
            heads[i] = head;
        });
        int length = 0;
        for (Node node = heads[1]; node != null; node = node.next) {
            assertEquals(200_000 - ++length, node.number);
        }
        assertEquals(200_000, length);
    }

    static final class Neighbours extends Kernel {
        final int[][] rows = new int[N][];
        final int[] sums = new int[N];

        @Override
        public void run() {
            int i = getGlobalId();
            if (getPassId() == 0) {
                rows[i] = new int[] {i, 1};
            } else if (getPassId() == 1) {
                rows[(i + 1) % N][1] += i;
            } else {
                sums[i] = rows[i][0] + rows[i][1];
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void laterPassesUseWhatOthersMade(Place place) {
        Neighbours kernel = new Neighbours();
        Strict.run(place, () -> kernel.execute(N, 3));
        for (int i = 0; i < N; i++) {
            assertArrayEquals(new int[] {i, 1 + (i + N - 1) % N}, kernel.rows[i]);
            assertEquals(i + kernel.rows[i][1], kernel.sums[i]);
        }
    }

    static final class Squares {
        private int[] table;

        int of(int number) {
            int[] known = table;
            if (known == null) {
                known = new int[16];
                for (int k = 0; k < known.length; k++) {
                    known[k] = k * k;
                }
                table = known;
            }
            return known[number];
        }
    }

    @Test
    void aLazyCacheIsFoundWhole() {
        Squares squares = new Squares();
        int[] out = new int[100_000];
        Strict.forEach(out.length, i -> out[i] = squares.of(i % 16));
        assertArrayEquals(IntStream.range(0, out.length).map(i -> i % 16 * (i % 16)).toArray(),
                out);
        assertEquals(225, squares.table[15]);
    }

    record Memo(int key, long square, double half) {}

    @Test
    void recordsThatShareAPlaceDoNotMixTheirFields() {
        Memo[] memos = new Memo[4];
        long[] squares = new long[500_000];
        Strict.forEach(squares.length, i -> {
            int key = i % 11;
            Memo memo = memos[key % 4];
            if (memo == null || memo.key() != key) {
                memo = new Memo(key, key * key, key / 2.0);
                memos[key % 4] = memo;
            }
            squares[i] = memo.half() * 2 == key ? memo.square() : -1;
        });
        assertArrayEquals(IntStream.range(0, squares.length).mapToLong(i -> i % 11 * (i % 11))
                .toArray(), squares);
        for (Memo memo : memos) {
            assertEquals(new Memo(memo.key(), memo.key() * memo.key(), memo.key() / 2.0), memo);
        }
    }
}
