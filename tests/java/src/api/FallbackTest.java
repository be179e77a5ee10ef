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
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelPreferences;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

/** Which device runs a kernel, by mode and by preference, and what a failure does. */
@SuppressWarnings("deprecation")
class FallbackTest extends ApiFixture {
    private static Kernel.EXECUTION_MODE deviceMode() {
        return Kernel.EXECUTION_MODE.valueOf(device().getType().name());
    }

    /** Few machines have an accelerator and a GPU. */
    private static Kernel.EXECUTION_MODE absentMode() {
        return OpenCLDevice.listDevices(Device.TYPE.GPU).isEmpty()
                ? Kernel.EXECUTION_MODE.GPU : Kernel.EXECUTION_MODE.ACC;
    }

    @Test
    void theModeIsAutoUntilARunAndTheNextRunChoosesAfresh() {
        Count kernel = new Count();
        assertEquals(Kernel.EXECUTION_MODE.AUTO, kernel.getExecutionMode());
        assertSame(device(), kernel.getTargetDevice());
        assertEquals(deviceMode(), kernel.execute(4).getExecutionMode());
        prefer(kernel, JavaDevice.SEQUENTIAL);
        assertOnDevice(kernel);
        assertEquals(Kernel.EXECUTION_MODE.SEQ, kernel.execute(4).getExecutionMode());
        assertFalse(kernel.isRunningCL());
    }

    @Test
    void aKernelThatCannotBeTranslatedWarnsOnceAndRunsOnThePool() {
        class Own extends Untranslatable {
        }
        for (int round = 0; round < 3; round++) {
            Count kernel = new Own();
            assertRan(Where.POOL, kernel.execute(3));
            assertInts(kernel.counts, 1, 1, 1, 0);
        }
        assertEquals(1, warnings.size());
        assertContains(warnings.get(0), "Own.run falls back", "System", "ApiFixture.java");
    }

    @Test
    void aFailureToTranslateSparesOtherEntriesAndShapes() {
        class Mixed extends Count {
            IntSupplier step = () -> System.getProperties().size();

            void stepped() {
                counts[getGlobalId()] = step.getAsInt();
            }
        }
        Mixed kernel = new Mixed();
        assertRan(Where.POOL, kernel.execute("stepped", Range.create(4)));
        assertOnDevice(kernel.execute(4));
        kernel.step = () -> 7;
        assertOnDevice(kernel.execute("stepped", Range.create(4)));
        assertInts(kernel.counts, 7, 7, 7, 7);
    }

    @Test
    void aDeviceThatFailsIsStruckOffForTheClassUntilPreferredAgain() {
        class Own extends Unbuildable {
        }
        Count kernel = new Own();
        prefer(kernel, device(), JavaDevice.THREAD_POOL);
        assertRan(Where.POOL, kernel.execute(4));
        assertInts(kernel.counts, 1, 1, 1, 1);
        assertEquals(1, warnings.size());
        assertContains(warnings.get(0), "atan2");

        KernelPreferences preferences = KernelManager.instance().getPreferences(kernel);
        assertEquals(List.of(device()), preferences.getFailedDevices());
        assertRan(Where.POOL, new Own());
        assertOnDevice(new Count());
        assertThrows(AssertionError.class, () -> kernel.execute(device().createRange(4)));
        prefer(kernel, device());
        assertEquals(List.of(), preferences.getFailedDevices());
        assertOnDevice(new Own());
    }

    @Test
    void neitherAnExceptionNorAnEmptyArrayCostsTheDevice() {
        Count kernel = new Count();
        kernel.counts = new int[0];
        assertThrows(AparapiKernelFailedException.class, () -> kernel.execute(4));
        assertOnDevice(kernel);
        kernel.counts = new int[4];
        assertOnDevice(kernel.execute(4));
        assertEquals(List.of(), warnings);
    }

    @Test
    void theAlternativeAlgorithmIsCalledOnceForEachPass() {
        List<String> calls = new ArrayList<>();
        Count kernel = new Untranslatable() {
            @Override
            public boolean hasFallbackAlgorithm() {
                return true;
            }

            @Override
            public void executeFallbackAlgorithm(Range range, int pass) {
                calls.add(range.getGlobalSize(0) + " in " + pass);
                getKernelState().setGlobalId(0, getPassId());
                run();
            }
        };
        kernel.execute(Range.create(24), 2);
        assertEquals(List.of("24 in 0", "24 in 1"), calls);
        assertInts(kernel.counts, 1, 1, 0, 0);
        assertSame(JavaDevice.ALTERNATIVE_ALGORITHM, kernel.getTargetDevice());
    }

    @Test
    void aVetoAffectsOnlyItsKernelAndIsNoFallback() {
        Count vetoing = new Count() {
            @Override
            public boolean isAllowDevice(Device device) {
                return !(device instanceof OpenCLDevice);
            }
        };
        assertRan(Where.POOL, vetoing.execute(4));
        assertInts(vetoing.counts, 1, 1, 1, 1);
        assertOnDevice(new Count().execute(4));
        assertEquals(List.of(), warnings);
    }

    @Test
    void aModeThatFailsMovesToTheNextAndElseToThePool() {
        Count absent = new Count() { };
        absent.setExecutionMode(absentMode());
        assertEquals(absentMode(), absent.getExecutionMode());
        assertEquals(Kernel.EXECUTION_MODE.JTP, absent.execute(4).execute(4).getExecutionMode());
        assertEquals(1, warnings.size());
        assertContains(warnings.get(0), "no " + absentMode());

        Count listed = new Untranslatable();
        listed.addExecutionModes(Kernel.EXECUTION_MODE.SEQ);
        listed.setExecutionMode(deviceMode());
        assertEquals(Kernel.EXECUTION_MODE.SEQ, listed.execute(4).getExecutionMode());
        assertInts(listed.counts, 1, 1, 1, 1);
    }

    @Test
    void isRunningClFollowsAModeSetByHand() {
        Count kernel = new Count();
        kernel.setFallbackExecutionMode();
        assertFalse(kernel.isRunningCL());
        kernel.setExecutionMode(deviceMode());
        assertOnDevice(kernel.execute(4));
        assertTrue(deviceMode().isOpenCL() && !Kernel.EXECUTION_MODE.AUTO.isOpenCL());
    }

    @Test
    void addedModesFollowAuto() {
        Kernel kernel = new Count();
        assertFalse(kernel.hasNextExecutionMode());
        kernel.addExecutionModes(Kernel.EXECUTION_MODE.GPU, Kernel.EXECUTION_MODE.SEQ);
        assertEquals(Kernel.EXECUTION_MODE.AUTO, kernel.getExecutionMode());
        kernel.tryNextExecutionMode();
        assertEquals(Kernel.EXECUTION_MODE.GPU, kernel.getExecutionMode());
        kernel.addExecutionModes(Kernel.EXECUTION_MODE.JTP);
        assertEquals(Kernel.EXECUTION_MODE.AUTO, kernel.getExecutionMode());
        assertTrue(kernel.hasNextExecutionMode());
    }

    @Test
    void withoutFallbackTheReasonIsThrown() {
        Count kernel = new Untranslatable();
        kernel.setExecutionModeWithoutFallback(deviceMode());
        assertContains(assertThrows(AparapiKernelFailedException.class, () -> kernel.execute(4))
                .getMessage(), "may not fall back", "System");
        kernel.setExecutionModeWithoutFallback(absentMode());
        assertContains(assertThrows(AparapiKernelFailedException.class, () -> kernel.execute(4))
                .getMessage(), "no " + absentMode());
        assertInts(kernel.counts, 0, 0, 0, 0);
        kernel.setExecutionModeWithoutFallback(Kernel.EXECUTION_MODE.JTP);
        assertRan(Where.POOL, kernel.execute(4));
    }

    @Test
    void aBoundRangeMustAgreeWithModeAndPreferences() {
        Range range = device().createRange(4);
        Count kernel = new Count();
        prefer(kernel, JavaDevice.THREAD_POOL, device());
        assertOnDevice(kernel.execute(range));
        prefer(kernel, JavaDevice.THREAD_POOL);
        assertThrows(AssertionError.class, () -> kernel.execute(range));
        Kernel pooled = new Count() { };
        pooled.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        assertThrows(AssertionError.class, () -> pooled.execute(range));
    }
}
