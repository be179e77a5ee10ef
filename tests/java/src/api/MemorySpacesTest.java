package api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Local, constant and private memory, on a device and on the pool. */
class MemorySpacesTest extends ApiFixture {
    static class Window extends Kernel {
        final int[] out = new int[64];
        @PrivateMemorySpace(3)
        int[] window = {-1};
        int[] spare_$private$2 = {-1, -1};

        @Override
        public void run() {
            int[] made = new int[3];
            for (int k = 0; k < 3; k++) {
                window[k] = getGlobalId() + k;
                made[k] = k;
            }
            spare_$private$2[1] = 1000 * window.length;
            localBarrier();
            out[getGlobalId()] = window[made[getGlobalId() % 3]] + spare_$private$2[1];
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachGroupHasLocalArraysThatNeverReachTheHost(Where where) {
        int[] out = new int[64];
        int[] suffixed_$local$ = {-1, -1, -1, -1};
        Kernel kernel = place(where, new Kernel() {
            @Local
            final int[][] tile = new int[2][2];
            @Local
            final AtomicInteger[] total = {new AtomicInteger(-1)};

            int mirrored(@Local int[] values, int lane) {
                return values[values.length - 1 - lane];
            }

            @Override
            public void run() {
                int lane = getLocalId();
                suffixed_$local$[lane] = getGlobalId();
                tile[lane / 2][lane % 2] = 100 * getGroupId();
                if (lane == 0) {
                    atomicSet(total[0], 0);
                }
                localBarrier();
                atomicAdd(total[0], 10_000);
                localBarrier();
                out[getGlobalId()] =
                        mirrored(suffixed_$local$, lane) + tile[1][1] + atomicGet(total[0]);
            }
        });
        assertRan(where, kernel.execute(Range.create(64, 4)));
        for (int i = 0; i < 64; i++) {
            assertEquals((i ^ 3) + i / 4 * 100 + 40_000, out[i]);
        }
        assertInts(suffixed_$local$, -1, -1, -1, -1);
    }

    @ParameterizedTest
    @EnumSource
    void constantArraysFollowTheHostAndScalarsIgnoreTheMark(Where where) {
        int[] suffixed_$constant$ = {1, 2};
        int[] shared = {10, 20};
        Count kernel = place(where, new Count() {
            @Constant
            final int[] marked = shared;
            @Constant
            int scalar = 100;

            @Override
            public void run() {
                int i = getGlobalId();
                counts[i] = suffixed_$constant$[i] + marked[i] + scalar;
            }
        });
        kernel.execute(2);
        shared[1] = 30;
        assertRan(where, kernel.execute(2));
        assertInts(kernel.counts, 111, 132, 0, 0);
    }

    @ParameterizedTest
    @EnumSource
    void eachWorkItemHasPrivateArraysOfTheDeclaredLength(Where where) {
        Window kernel = place(where, new Window());
        assertRan(where, kernel.execute(Range.create(64, 8)));
        for (int i = 0; i < 64; i++) {
            assertEquals(3000 + i + i % 3, kernel.out[i]);
        }
        assertInts(kernel.window, -1);
        assertInts(kernel.spare_$private$2, -1, -1);
    }

    @ParameterizedTest
    @EnumSource
    void aJavaArrayLongerThanItsPrivateMemoryIsRefused(Where where) {
        Window kernel = place(where, new Window());
        kernel.window = new int[4];
        assertContains(assertThrows(IllegalStateException.class, () -> kernel.execute(64))
                .getMessage(), "window has 4 elements", "only 3");
    }

    @Test
    void anUnreachedPrivateArrayMayBeLonger() {
        Count kernel = new Count() {
            @PrivateMemorySpace(1)
            final int[] unreached = new int[2];
        };
        kernel.execute(4);
        assertInts(kernel.counts, 1, 1, 1, 1);
    }

    @Test
    void aBadAnnotationSaysWhatToChange() {
        Kernel empty = new Count() {
            @PrivateMemorySpace(0)
            int[] none;
        };
        Kernel unsized = new Count() {
            int[] some_$private$many;
        };
        assertContains(assertThrows(IllegalStateException.class, () -> empty.execute(4))
                .getMessage(), "none", "at least 1");
        assertContains(assertThrows(IllegalStateException.class, () -> unsized.execute(4))
                .getMessage(), "some_$private$many", "needs its length");
    }
}
