package api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How local sizes are derived, and what executions make of them. */
class RangeTest extends ApiFixture {
    static class Sizes extends Kernel {
        final int[] sizes;

        Sizes(int count) {
            sizes = new int[count];
        }

        @Override
        public void run() {
            sizes[getGlobalId()] += getLocalSize();
        }
    }

    /** The device, claiming other limits. */
    private static OpenCLDevice limited(int groupLimit, int... itemLimits) {
        OpenCLDevice real = device();
        OpenCLDevice copy =
                new OpenCLDevice(real.getOpenCLPlatform(), real.getDeviceId(), real.getType());
        copy.setMaxWorkGroupSize(groupLimit);
        copy.setMaxWorkItemSize(itemLimits);
        return copy;
    }

    private static int[] locals(Range range) {
        return new int[] {range.getLocalSize(0), range.getLocalSize(1), range.getLocalSize(2)};
    }

    @Test
    void oneDimensionTakesTheLargestDivisorAndIsNeverPadded() {
        int cores = Runtime.getRuntime().availableProcessors();
        assertEquals(Math.max(256, 16 * cores), Range.MAX_GROUP_SIZE);
        for (int size : new int[] {1, 7, 1000, 1 << 20, 33_554_393, Integer.MAX_VALUE}) {
            int largest = Range.MAX_GROUP_SIZE;
            while (size % largest != 0) {
                largest--;
            }
            Range range = Range.create(size);
            assertInts(locals(range), largest, 1, 1);
            assertEquals(size, range.getGlobalSize(0));
            assertTrue(range.isValid() && range.isLocalIsDerived());
        }
    }

    @Test
    void aDevicesLimitsAreTheCeiling() {
        assertEquals(250, limited(256, 256, 256, 256).createRange(1000).getLocalSize(0));
        assertEquals(1000, limited(1024, 1024, 1024, 64).createRange(1000).getLocalSize(0));
        assertEquals(50, limited(1024, 64, 64, 64).createRange(1000).getLocalSize(0));
        assertInts(locals(limited(1024, 1024, 1024, 64).createRange3D(1, 1, 512)), 1, 1, 64);
    }

    @Test
    void theLargestProductWinsAndThenTheSmallestSum() {
        Device device = limited(256, 256, 256, 256);
        assertInts(locals(device.createRange2D(100, 100)), 10, 25, 1);
        assertInts(locals(device.createRange2D(640, 480)), 16, 16, 1);
        assertInts(locals(device.createRange3D(8, 8, 8)), 4, 8, 8);
        assertEquals("2D(global:100x100 local:(derived)10x25)",
                device.createRange2D(100, 100).toString());
        assertEquals(1, device.createRange2D(100, 100).getGlobalSize(2));
    }

    @Test
    void everyDerivedBoxIsValid() {
        for (int cell = 0; cell < 32 * 32 * 32; cell++) {
            Range range = Range.create3D(cell % 32 + 1, cell / 32 % 32 + 1, cell / 1024 + 1);
            assertTrue(range.isValid() && range.getWorkGroupSize() <= Range.MAX_GROUP_SIZE);
            for (int d = 0; d < 3; d++) {
                assertEquals(range.getGlobalSize(d), range.getNumGroups(d) * range.getLocalSize(d));
            }
        }
    }

    @Test
    void factoriesFlagABadLocalSize() {
        int tooLarge = 2 * Range.MAX_GROUP_SIZE;
        for (Range range : List.of(Range.create(8, 0), Range.create(8, -2), Range.create(100, 64),
                Range.create(tooLarge, tooLarge), Range.create3D(8, 8, 8, 2, 2, 3),
                Range.create2D(tooLarge, 4, tooLarge / 2, 2))) {
            assertFalse(range.isValid(), range.toString());
        }
        Range given = Range.create2D(64, 32, 16, 8);
        assertTrue(given.isValid() && !given.isLocalIsDerived());
        assertInts(new int[] {given.getWorkGroupSize(), given.getNumGroups(1)}, 128, 4);
    }

    @Test
    @SuppressWarnings("deprecation")
    void executeOfASizeUsesTheTargetDeviceOnlyInAutoMode() {
        int size = 2 * Range.MAX_GROUP_SIZE;
        Sizes automatic = new Sizes(size);
        int allowed = Math.min(size, device().getMaxWorkGroupSize());
        assertOnDevice(automatic.execute(size));
        assertTrue(automatic.sizes[0] >= Math.min(allowed, 256));
        class Exposed extends Count {
            Range range() {
                return createRange(size);
            }
        }
        Exposed exposed = new Exposed();
        assertSame(device(), exposed.range().getDevice());
        exposed.setExecutionMode(Kernel.EXECUTION_MODE.valueOf(device().getType().name()));
        assertNull(exposed.range().getDevice());
        assertEquals(Range.MAX_GROUP_SIZE, exposed.range().getLocalSize(0));
    }

    @Test
    void executeIgnoresTheFlagAndWhatTheDeviceRefusesFallsBack() throws Exception {
        int largest = new Sizes(1).getKernelMaxWorkGroupSize(device());
        Sizes fitting = new Sizes(2 * largest);
        Range range = Range.create(2 * largest, largest);
        range.setValid(false);
        assertOnDevice(fitting.execute(range));
        assertEquals(largest, fitting.sizes[0]);

        Sizes refused = new Sizes(2 * largest);
        assertRan(Where.POOL, refused.execute(Range.create(2 * largest, 2 * largest)));
        assertEquals(2 * largest, refused.sizes[0]);
        assertOnDevice(refused.execute(range));
    }

    @Test
    void aDerivedSizeIsRefittedToTheKernelAndReported() {
        int size = 4 * device().getMaxWorkGroupSize();
        Range range = limited(size, size, size, size).createRange(size);
        Sizes kernel = new Sizes(size);
        assertOnDevice(kernel.execute(range));
        assertTrue(range.getLocalSize(0) < size && range.isLocalIsDerived());
        assertTrue(Arrays.stream(kernel.sizes).allMatch(seen -> seen == range.getLocalSize(0)));
    }

    @ParameterizedTest
    @EnumSource
    void aBadLocalSizeMattersOnlyToAKernelThatUsesItsGroup(Where where) {
        Count blind = place(where, new Count());
        Sizes looking = place(where, new Sizes(4));
        for (int local : new int[] {3, 0, -1}) {
            assertRan(where, blind.execute(Range.create(4, local)));
            assertContains(assertThrows(IllegalArgumentException.class,
                () -> looking.execute(Range.create(4, local))).getMessage(), "divide");
        }
        assertInts(blind.counts, 3, 3, 3, 3);
        assertInts(looking.sizes, 0, 0, 0, 0);
    }

    @ParameterizedTest
    @EnumSource
    void nothingRunsForAnEmptyNegativeOrNullRange(Where where) {
        Count kernel = place(where, new Count());
        kernel.execute(0).execute(Range.create2D(4, 0)).execute(4, 0);
        assertThrows(IllegalStateException.class, () -> kernel.execute((Range) null));
        assertThrows(IllegalArgumentException.class, () -> kernel.execute(-4));
        assertThrows(IllegalArgumentException.class, () -> kernel.execute(4, -1));
        assertThrows(IllegalArgumentException.class, () -> kernel.execute(new Range(null, 4)));
        assertInts(kernel.counts, 0, 0, 0, 0);
    }

    @Test
    void aRangeForAJavaDeviceDoesNotChooseIt() {
        Range range = JavaDevice.THREAD_POOL.createRange(4);
        assertNull(range.getDevice());
        assertOnDevice(new Count().execute(range));
    }

    @Test
    void aDerivedSizeFollowsANewGlobalSize() {
        Range range = Range.create(8);
        range.setGlobalSize_0(6);
        Sizes kernel = new Sizes(6);
        assertOnDevice(kernel.execute(range));
        assertInts(kernel.sizes, 6, 6, 6, 6, 6, 6);
    }
}
