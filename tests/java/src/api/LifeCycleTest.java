package api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.exception.CompileFailedException;
import com.aparapi.exception.QueryFailedException;
import com.aparapi.internal.kernel.KernelRunner;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compiling ahead, cloning, cleaning up and disposing. */
class LifeCycleTest extends ApiFixture {
    static class Twice extends Kernel {
        int[] in = {1, 2, 3, 4};
        int[] unused = new int[4];
        int[][] rows = {{2}, {2}};
        final int[] out = new int[4];

        @Override
        public void run() {
            out[getGlobalId()] = rows[0][0] * in[getGlobalId()];
        }
    }

    @Test
    void compileRunsNothingAndNeverFallsBack() throws Exception {
        Count kernel = new Count();
        assertSame(kernel, kernel.compile(device()));
        assertInts(kernel.counts, 0, 0, 0, 0);
        assertThrows(CompileFailedException.class, () -> kernel.compile(null));
        assertThrows(CompileFailedException.class, () -> kernel.compile("absent", device()));
        assertThrows(CompileFailedException.class, () -> new Unbuildable().compile(device()));
        Kernel untranslatable = new Untranslatable();
        assertContains(assertThrows(CompileFailedException.class,
            () -> untranslatable.compile(device())).getMessage(), "System");
        assertSame(untranslatable, untranslatable.compile(JavaDevice.THREAD_POOL));
    }

    @Test
    void queriesCompileFirstAndWrapFailure() throws Exception {
        Count kernel = new Count() {
            @Local
            final int[] tile = new int[1024];

            @Override
            public void run() {
                tile[getLocalId() % 1024] = 1;
                localBarrier();
                counts[0] = tile[0] * getLocalSize();
            }
        };
        int largest = kernel.getKernelMaxWorkGroupSize(device());
        assertTrue(largest >= 1 && largest <= device().getMaxWorkGroupSize());
        assertTrue(kernel.getKernelPreferredWorkGroupSizeMultiple(device()) >= 1);
        assertTrue(kernel.getKernelLocalMemSizeInUse(device()) >= 4096);
        assertTrue(kernel.getKernelMinimumPrivateMemSizeInUsePerWorkItem(device()) < 1 << 20);
        assertInts(kernel.getKernelCompileWorkGroupSize(device()), 0, 0, 0);
        assertOnDevice(kernel.execute(device().createRange(largest, largest)));
        assertEquals(largest, kernel.counts[0]);
        assertThrows(QueryFailedException.class, () -> kernel.getKernelLocalMemSizeInUse(null));
        assertThrows(QueryFailedException.class,
            () -> new Untranslatable().getKernelMaxWorkGroupSize(device()));
    }

    @Test
    void queriesOfAJavaDeviceHaveFixedAnswers() throws Exception {
        Kernel kernel = new Untranslatable();
        Device pool = JavaDevice.THREAD_POOL;
        assertEquals(0, kernel.getKernelLocalMemSizeInUse(pool));
        assertEquals(0, kernel.getKernelMinimumPrivateMemSizeInUsePerWorkItem(pool));
        assertEquals(1, kernel.getKernelPreferredWorkGroupSizeMultiple(pool));
        assertInts(kernel.getKernelCompileWorkGroupSize(pool), 0, 0, 0);
        assertEquals(0, kernel.getKernelMaxWorkGroupSize(pool));
        pool.setMaxWorkGroupSize(12);
        try {
            assertEquals(12, kernel.getKernelMaxWorkGroupSize(pool));
        } finally {
            pool.setMaxWorkGroupSize(0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDisposedKernelRunsAgainImplicitly(Where where) {
        Count kernel = place(where, new Count());
        kernel.setExplicit(true);
        kernel.execute(4).get(kernel.counts).dispose();
        CompletableFuture.runAsync(kernel::dispose).join();
        assertFalse(kernel.isExplicit());
        assertRan(where, kernel.execute(4));
        assertInts(kernel.counts, 2, 2, 2, 2);
    }

    @Test
    void aNewInstanceForEachFrameStaysOnTheDevice() {
        int[] counts = new int[4];
        for (int i = 0; i < 1000; i++) {
            Count kernel = new Count();
            kernel.counts = counts;
            assertOnDevice(kernel.execute(4));
            kernel.dispose();
        }
        assertInts(counts, 1000, 1000, 1000, 1000);
    }

    @ParameterizedTest
    @EnumSource
    void cleanUpShrinksUsedFlatArraysThatAreNotFinal(Where where) {
        Twice kernel = place(where, new Twice());
        kernel.execute(4).cleanUpArrays();
        int shrunk = where == Where.POOL ? 4 : 1;
        assertInts(new int[] {kernel.in.length, kernel.unused.length, kernel.rows.length},
                shrunk, 4, 2);
        assertInts(kernel.out, 2, 4, 6, 8);

        kernel.in = new int[] {5, 6, 7, 8};
        kernel.setAutoCleanUpArrays(true);
        assertRan(where, kernel.execute(4));
        assertEquals(shrunk, kernel.in.length);
        assertInts(kernel.out, 10, 12, 14, 16);
    }

    @ParameterizedTest
    @EnumSource
    void aCloneExecutesItsOwnFields(Where where) {
        Count kernel = place(where, new Count());
        kernel.execute(4).setExplicit(true);
        Count copy = (Count) kernel.clone();
        copy.counts = new int[] {5, 6};
        kernel.dispose();
        assertTrue(copy.isExplicit());
        assertRan(where, copy.execute(2).get(copy.counts));
        assertInts(copy.counts, 6, 7);
        assertInts(kernel.counts, 1, 1, 1, 1);
    }

    @Test
    void aProgramMayHoldARunnerOfItsOwn() {
        Count kernel = new Count();
        KernelRunner runner = new KernelRunner(kernel);
        assertOnDevice(runner.execute("run", Range.create(4), 3));
        runner.dispose();
        assertInts(kernel.counts, 3, 3, 3, 3);
    }
}
