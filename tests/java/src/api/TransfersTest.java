package api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Implicit and explicit transfers. With copied memory, a transfer that is missed shows. */
class TransfersTest extends ApiFixture {
    static class Accumulate extends Kernel {
        int[] steps = {1, 2};
        int[] totals = {10, 20};

        static void add(int[] target, int index, int step) {
            target[index] += step;
        }

        @Override
        public void run() {
            add(totals, getGlobalId(), steps[getGlobalId()]);
        }
    }

    private static Accumulate explicit(Where where) {
        Accumulate kernel = place(where, new Accumulate());
        kernel.setExplicit(true);
        return kernel;
    }

    @ParameterizedTest
    @EnumSource
    void implicitlyEachSideSeesTheOthersWritesAndPutAndGetDoNothing(Where where) {
        Accumulate kernel = place(where, new Accumulate());
        kernel.execute(2);
        assertInts(kernel.totals, 11, 22);
        kernel.totals[0] = 0;
        kernel.steps[1] = 100;
        assertSame(kernel, kernel.get(kernel.totals).put(new long[1]).get((int[]) null));
        assertRan(where, kernel.execute(2));
        assertInts(kernel.totals, 1, 122);
    }

    @ParameterizedTest
    @EnumSource
    void anArrayNewToTheDeviceNeedsNoPut(Where where) {
        Accumulate kernel = explicit(where);
        kernel.execute(2);
        kernel.steps = new int[] {100, 200};
        assertRan(where, kernel.execute(2).get(kernel.totals));
        assertInts(kernel.totals, 111, 222);
    }

    @ParameterizedTest
    @EnumSource
    void putOnlyMarksSoLaterEditsAreSentToo(Where where) {
        Accumulate kernel = explicit(where);
        kernel.execute(2).execute(2).put(kernel.steps);
        Arrays.fill(kernel.steps, 100);
        assertRan(where, kernel.execute(2).get(kernel.totals));
        assertInts(kernel.totals, 112, 124);
        Arrays.fill(kernel.totals, -1);
        kernel.put(kernel.totals).execute(2).get(kernel.totals);
        assertInts(kernel.totals, 99, 99);
    }

    @ParameterizedTest
    @EnumSource
    void strangeArraysAndEarlyGetsAreHarmless(Where where) {
        Accumulate kernel = explicit(where);
        int[] lookalike = kernel.totals.clone();
        kernel.get(kernel.totals).put(lookalike).execute(2).get(lookalike).get(kernel.totals);
        assertRan(where, kernel);
        assertInts(lookalike, 10, 20);
        assertInts(kernel.totals, 11, 22);
    }

    @Test
    void aForgottenTransferShowsOnlyWithoutSharedMemory() {
        assertTrue(device().isSharedMemory());
        Accumulate copied = explicit(Where.COPIED_MEMORY);
        copied.execute(2);
        copied.steps[0] = 100;
        copied.execute(2);
        assertInts(copied.totals, 10, 20);
        copied.get(copied.totals);
        assertInts(copied.totals, 12, 24);

        if (device().getType() == Device.TYPE.CPU) {
            Accumulate shared = explicit(Where.SHARED_MEMORY);
            shared.execute(2);
            shared.steps[0] = 100;
            assertRan(Where.SHARED_MEMORY, shared.execute(2));
            assertInts(shared.totals, 111, 24);
        }
    }

    @Test
    void explicitModeBelongsToTheInstance() {
        assertTrue(explicit(Where.COPIED_MEMORY).isExplicit());
        assertFalse(new Accumulate().isExplicit());
    }

    @Test
    void resultsOutliveACollectionAndFollowTheKernelIntoJava() {
        Accumulate kernel = explicit(Where.COPIED_MEMORY);
        kernel.execute(2);
        System.gc();
        assertRan(Where.COPIED_MEMORY, kernel.execute(2));
        prefer(kernel, JavaDevice.THREAD_POOL);
        assertRan(Where.POOL, kernel.execute(2));
        assertInts(kernel.totals, 13, 26);
        prefer(kernel, device());
        assertRan(Where.COPIED_MEMORY, kernel.execute(2).get(kernel.totals));
        assertInts(kernel.totals, 14, 28);
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeAndDepthIsPutAndFetched(Where where) {
        long[][] longs = {{1}};
        double[][][] doubles = {{{1}}};
        float[] floats = {1};
        byte[][] bytes = {{1}};
        char[] chars = {1};
        boolean[][][] flags = {{{false}}};
        Kernel kernel = place(where, new Kernel() {
            @Override
            public void run() {
                longs[0][0]++;
                doubles[0][0][0]++;
                floats[0]++;
                bytes[0][0]++;
                chars[0]++;
                flags[0][0][0] ^= true;
            }
        });
        kernel.setExplicit(true);
        kernel.execute(1);
        longs[0][0] = 10;
        doubles[0][0][0] = 20;
        floats[0] = 30;
        bytes[0][0] = 40;
        chars[0] = 50;
        flags[0][0][0] = false;
        kernel.put(longs).put(doubles).put(floats).put(bytes).put(chars).put(flags);
        kernel.execute(1).execute(1).execute(1);
        kernel.get(longs).get(doubles).get(floats).get(bytes).get(chars).get(flags);
        assertRan(where, kernel);
        assertEquals(List.of(13L, 23.0, 33f, (byte) 43, (char) 53),
                List.of(longs[0][0], doubles[0][0][0], floats[0], bytes[0][0], chars[0]));
        assertArrayEquals(new boolean[] {true}, flags[0][0]);
    }

    @ParameterizedTest
    @EnumSource
    void atomicIntegersAreNotLostInExplicitMode(Where where) {
        AtomicInteger[] cells = {new AtomicInteger(5)};
        Kernel kernel = place(where, new Kernel() {
            @Override
            public void run() {
                atomicInc(cells[0]);
            }
        });
        kernel.setExplicit(true);
        assertRan(where, kernel.execute(8).execute(8));
        assertEquals(21, cells[0].get());
    }
}
