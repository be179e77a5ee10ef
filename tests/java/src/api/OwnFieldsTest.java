package api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a kernel assigns to its own fields reaches the host, unless they are scratch. */
class OwnFieldsTest extends ApiFixture {
    private static final int COUNT = 1024;

    record Hit(int at, float weight) { }

    abstract static class Search extends Kernel {
        final int[] values = IntStream.range(0, COUNT).toArray();
        final int[] out = new int[COUNT];
        boolean found;
        int total;

        void note() {
            found = true;
        }
    }

    static final class Marks {
        static void mark(Search search) {
            search.total = 9;
        }
    }

    static final class Results extends Search {
        byte tiny;
        char letter;
        long wide;
        double real;
        int[] chosen;
        Hit hit;
        Object cleared = values;

        @Override
        public void run() {
            int i = getGlobalId();
            if (values[i] == 700) {
                tiny = -3;
                letter = 'x';
                wide = 1L << 40;
                real = -0.0;
                chosen = values;
                hit = new Hit(i, 0.5f);
                cleared = null;
            }
            if (values[i] % 100 == 7) {
                note();
                Marks.mark(this);
            }
        }
    }

    static final class Ways extends Search {
        int[] work;

        @Override
        public void run() {
            if (values[getGlobalId()] % 100 == 7 && !found) {
                found = true;
            }
        }

        void countOne() {
            if (values[getGlobalId()] == 700) {
                total++;
            }
        }

        void firstAddsUp() {
            int id = getGlobalId();
            if (id != 0) {
                return;
            }
            for (int value : values) {
                total += value;
            }
        }

        void cornerAddsUp() {
            if (getGlobalId(0) == 0 && getGlobalId(1) == 0) {
                total++;
                total *= 2;
            }
        }

        void rowsAddUp() {
            if (getGlobalId(0) == 0) {
                total += getGlobalId(1);
                out[getGlobalId(1)] = total;
            }
        }

        void passOn() {
            if (getPassId() == 0 && getGlobalId() == 0) {
                total = 42;
            }
            if (getPassId() == 1) {
                out[getGlobalId()] = total;
            }
        }

        void broadcast() {
            if (getGlobalId() == 0) {
                total = 42;
            }
            globalBarrier();
            out[getGlobalId()] = total;
        }

        void setAndClear() {
            found = getPassId() == 0;
        }

        void accumulate() {
            total += getGlobalId() + 1;
            out[getGlobalId()] = total;
        }

        void scratchAndFlag() {
            if (getGlobalId() < COUNT - 1) {
                total += getGlobalId();
                out[getGlobalId()] = total;
            }
            if (getGlobalId() == 700) {
                found = true;
            }
        }

        void lazily() {
            if (!found) {
                total = values[7];
                found = true;
            }
            out[getGlobalId()] = total;
        }

        void scratchArray() {
            work = new int[2];
            work[1] = 5;
            out[getGlobalId()] = work[1];
        }

        void resultArray() {
            if (getGlobalId() == 3) {
                work = new int[] {4, 5};
            }
        }

        void inLambda() {
            IntConsumer check = value -> found = value >= 0;
            check.accept(getGlobalId());
        }

        void underLock() {
            synchronized (this) {
                total += getGlobalId();
            }
        }
    }

    private static Ways run(Where where, String entry, Range range, int passes) {
        Ways kernel = place(where, new Ways());
        assertRan(where, kernel.execute(entry, range, passes));
        return kernel;
    }

    private static Ways run(Where where, String entry, int passes) {
        return run(where, entry, Range.create(COUNT), passes);
    }

    @ParameterizedTest
    @EnumSource
    void fieldsThatAreNeverReadReachTheHost(Where where) {
        for (boolean explicit : new boolean[] {false, true}) {
            Results kernel = place(where, new Results());
            kernel.setExplicit(explicit);
            assertRan(where, kernel.execute(5));
            assertEquals(List.of(false, 0), List.of(kernel.found, kernel.total));
            assertRan(where, kernel.execute(COUNT, 2));
            assertEquals(List.of(true, 9, (byte) -3, 'x', 1L << 40, -0.0, new Hit(700, 0.5f)),
                    Arrays.asList(kernel.found, kernel.total, kernel.tiny, kernel.letter,
                            kernel.wide, kernel.real, kernel.hit));
            assertSame(kernel.values, kernel.chosen);
            assertNull(kernel.cleared);
            kernel.found = false;
            assertRan(where, kernel.execute(COUNT));
            assertTrue(kernel.found);
        }
    }

    @ParameterizedTest
    @EnumSource
    void soDoThoseThatAreNotReadAfterwards(Where where) {
        assertTrue(run(where, "run", 1).found);
        assertTrue(run(where, "inLambda", 1).found);
        assertEquals(3, run(where, "countOne", 3).total);
        assertFalse(run(where, "setAndClear", 2).found);
    }

    @ParameterizedTest
    @EnumSource
    void soDoThoseThatOnlyTheFirstWorkItemAssigns(Where where) {
        assertEquals(COUNT * (COUNT - 1), run(where, "firstAddsUp", 2).total);
        assertEquals(6, run(where, "cornerAddsUp", Range.create2D(8, 8), 2).total);
        assertEquals(42, run(where, "passOn", 2).out[COUNT - 1]);
        assertEquals(42, run(where, "broadcast", Range.create(16, 16), 1).out[15]);
    }

    @ParameterizedTest
    @EnumSource
    void whetherAFieldIsScratchFollowsTheRange(Where where) {
        Ways kernel = run(where, "accumulate", 2);
        assertEquals(List.of(0, COUNT), List.of(kernel.total, kernel.out[COUNT - 1]));
        assertRan(where, kernel.execute("accumulate", Range.create(1), 3));
        assertEquals(3, kernel.total);
        assertRan(where, kernel.execute("accumulate", Range.create(2), 3));
        assertEquals(List.of(3, 5), List.of(kernel.total, kernel.out[1]));

        kernel = run(where, "rowsAddUp", Range.create2D(4, 8), 1);
        assertInts(Arrays.copyOf(kernel.out, 8), 0, 1, 2, 3, 4, 5, 6, 7);
        assertEquals(0, kernel.total);
    }

    @ParameterizedTest
    @EnumSource
    void scratchStaysPrivateBesideAResult(Where where) {
        Ways kernel = run(where, "scratchAndFlag", 2);
        assertArrayEquals(Arrays.copyOf(kernel.values, COUNT - 1),
                Arrays.copyOf(kernel.out, COUNT - 1));
        assertEquals(List.of(true, 0), List.of(kernel.found, kernel.total));
        assertEquals(5, run(where, "scratchArray", Range.create(1), 1).out[0]);
    }

    @ParameterizedTest
    @EnumSource
    void aFieldThatGuardsScratchIsScratch(Where where) {
        assertEquals(7 * COUNT, Arrays.stream(run(where, "lazily", 2).out).sum());
    }

    @Test
    void aCloneKeepsItsOwnArrayBesideAVolatile() {
        class Cloned extends Search {
            int[] mine = new int[1];
            volatile int rounds = 1;

            @Override
            public Kernel clone() {
                Cloned copy = (Cloned) super.clone();
                copy.mine = new int[1];
                return copy;
            }

            @Override
            public void run() {
                for (int round = 0; round < rounds; round++) {
                    mine[0] = getGlobalId();
                    localBarrier();
                    out[getGlobalId()] = mine[0];
                }
            }
        }
        Cloned kernel = place(Where.POOL, new Cloned());
        assertRan(Where.POOL, kernel.execute(Range.create(COUNT, 8)));
        assertArrayEquals(kernel.values, kernel.out);
    }

    @ParameterizedTest
    @EnumSource
    void aLambdaMadeBeforeTheRunSeesTheWorkItemsOwnFields(Where where) {
        class Mirror extends Search {
            @Local
            final int[] tile = new int[8];
            final IntSupplier neighbour = () -> tile[getLocalId() ^ 1] + total;

            @Override
            public void run() {
                total = getGlobalId();
                tile[getLocalId()] = 1000 * getGlobalId();
                localBarrier();
                out[getGlobalId()] = neighbour.getAsInt();
            }
        }
        Mirror kernel = place(where, new Mirror());
        int[] tile = kernel.tile;
        assertRan(where, kernel.execute(Range.create(COUNT, 8)));
        assertArrayEquals(IntStream.range(0, COUNT).map(i -> 1000 * (i ^ 1) + i).toArray(),
                kernel.out);
        assertEquals(0, kernel.total);
        assertSame(tile, kernel.tile);
    }

    @Test
    void whatNoDeviceCanHandOverRunsInJava() {
        Ways kernel = new Ways();
        kernel.execute("resultArray", Range.create(COUNT));
        assertInts(kernel.work, 4, 5);
        kernel.execute("underLock", Range.create(COUNT));
        assertEquals(COUNT * (COUNT - 1) / 2, kernel.total);
    }

    @ParameterizedTest
    @EnumSource
    void aPrivateArrayOfAHelperIsEachWorkItemsOwn(Where where) {
        class Sorter {
            @Kernel.PrivateMemorySpace(64)
            final int[] digits = new int[64];

            int sum(int value) {
                Arrays.fill(digits, value);
                int sum = 0;
                for (int digit : digits) {
                    sum += digit;
                }
                return sum;
            }
        }
        Sorter sorter = new Sorter();
        int[] out = new int[1 << 18];
        assertRan(where, place(where, new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = sorter.sum(getGlobalId());
            }
        }).execute(out.length));
        assertArrayEquals(IntStream.range(0, out.length).map(i -> 64 * i).toArray(), out);
    }
}
