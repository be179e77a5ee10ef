package api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import com.aparapi.ProfileReport;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.exception.CompileFailedException;
import com.aparapi.internal.kernel.KernelDeviceProfile;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelProfile;
import com.aparapi.internal.kernel.ProfilingEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Times, reports and observers. */
class ProfilingTest extends ApiFixture {
    @Test
    void beforeAnyRunTimesAreNaNAndReportsNull() {
        Kernel kernel = new Count();
        for (double time : new double[] {kernel.getExecutionTime(), kernel.getConversionTime(),
            kernel.getAccumulatedExecutionTime(),
            kernel.getAccumulatedExecutionTimeAllThreads(device()),
            kernel.getAccumulatedExecutionTimeCurrentThread(device())}) {
            assertEquals(Double.NaN, time);
        }
        assertNull(kernel.getProfileReportCurrentThread(device()));
        assertNull(kernel.getProfileReportLastThread(device()));
    }

    @Test
    void compilingIsTimedButIsNoExecution() throws CompileFailedException {
        Kernel kernel = new Count();
        List<Long> ids = new ArrayList<>();
        kernel.registerProfileReportObserver(
            (type, device, report) -> ids.add(report.get().getReportId()));
        kernel.compile(JavaDevice.THREAD_POOL).compile(device());
        double compiling = kernel.getAccumulatedExecutionTimeCurrentThread(device());
        assertTrue(compiling > 0);
        assertEquals(compiling, kernel.getAccumulatedExecutionTimeAllThreads(device()));
        assertEquals(compiling, kernel.getConversionTime(), 1e-6);
        assertEquals(Double.NaN,
                kernel.getAccumulatedExecutionTimeAllThreads(JavaDevice.THREAD_POOL));

        kernel.execute(4);
        assertEquals(List.of(1L), ids);
        assertEquals(compiling + kernel.getExecutionTime(), kernel.getAccumulatedExecutionTime(),
                1e-6);
    }

    @ParameterizedTest
    @EnumSource
    void timesAreMillisecondsForEachClassAndDevice(Where where) {
        Kernel kernel = place(where, new Count());
        long before = System.nanoTime();
        kernel.execute(4);
        double elapsed = (System.nanoTime() - before) / 1e6;
        Device device = kernel.getTargetDevice();
        ProfileReport first = kernel.getProfileReportCurrentThread(device).get().clone();
        assertTrue(0 < first.getConversionTime()
                && first.getConversionTime() < first.getExecutionTime()
                && first.getExecutionTime() <= elapsed);
        assertEquals(List.of(1L, Count.class, device), List.of(first.getReportId(),
                first.getKernelClass(), first.getDevice()));
        for (int stage = 0; stage < first.getNumberOfStages(); stage++) {
            assertTrue(first.getElapsedTime(stage) >= 0, first.getStageName(stage));
        }

        new Count().execute(4);
        assertEquals(2, kernel.getProfileReportLastThread(device).get().getReportId());
        assertEquals(first.getExecutionTime() + kernel.getExecutionTime(),
                kernel.getAccumulatedExecutionTime(), 1e-9);
        assertEquals(Double.NaN,
                kernel.getAccumulatedExecutionTimeAllThreads(JavaDevice.SEQUENTIAL));
    }

    @Test
    void eachThreadHasItsOwnReportAndTotal() {
        Kernel kernel = new Count();
        double own = kernel.execute(4).getExecutionTime();
        double other = CompletableFuture.supplyAsync(() -> kernel.execute(4).getExecutionTime())
                .join();
        assertEquals(own, kernel.getProfileReportCurrentThread(device()).get().getExecutionTime());
        assertEquals(other, kernel.getProfileReportLastThread(device()).get().getExecutionTime());
        assertEquals(own, kernel.getAccumulatedExecutionTimeCurrentThread(device()));
        assertEquals(own + other, kernel.getAccumulatedExecutionTimeAllThreads(device()), 1e-9);
    }

    @ParameterizedTest
    @EnumSource
    void anObserverHearsOfEachExecutionOfItsClassUntilUnsubscribed(Where where) {
        Kernel kernel = place(where, new Count());
        Thread caller = Thread.currentThread();
        List<Long> ids = new ArrayList<>();
        kernel.registerProfileReportObserver((type, device, report) -> {
            assertSame(caller, Thread.currentThread());
            assertEquals(List.of(Count.class, kernel.getTargetDevice()), List.of(type, device));
            ids.add(report.get().getReportId());
        });
        kernel.execute(4, 3);
        new Count().execute(4);
        assertNull(kernel.getProfileReportCurrentThread(kernel.getTargetDevice()));
        assertNull(kernel.getProfileReportLastThread(kernel.getTargetDevice()));
        kernel.registerProfileReportObserver(null);
        assertRan(where, kernel.execute(4));
        assertEquals(List.of(1L, 2L), ids);
        assertNotNull(kernel.getProfileReportCurrentThread(kernel.getTargetDevice()));
    }

    @Test
    void aReportHasSevenStages() {
        ProfileReport report = new ProfileReport(7, Count.class, JavaDevice.THREAD_POOL);
        long[] times = new long[7];
        Arrays.setAll(times, stage -> 1_000_000L << stage);
        report.setProfileReport(3, times);
        assertEquals(List.of("START", "CLASS_MODEL_BUILT", "INIT_JNI", "OPENCL_GENERATED",
                "OPENCL_COMPILED", "PREPARE_EXECUTE", "EXECUTED"), report.getStageNames());
        assertEquals(List.of(0.0, 32.0, 6.0, 31.0, 63.0), List.of(report.getElapsedTime(0),
                report.getElapsedTime(6), report.getElapsedTime(1, 3), report.getConversionTime(),
                report.getExecutionTime()));
        assertEquals(7, report.clone().getThreadId());
    }

    @Test
    void aProfileCanBeDrivenByEvents() {
        KernelProfile parent = new KernelProfile(Count.class);
        List<ProfileReport> reports = new ArrayList<>();
        parent.setReportObserver((type, device, report) -> reports.add(report.get().clone()));
        KernelDeviceProfile profile = new KernelDeviceProfile(parent, Count.class, device());
        profile.onEvent(ProfilingEvent.START);
        assertEquals(List.of(), reports);
        profile.onEvent(ProfilingEvent.EXECUTED);
        assertEquals(0, reports.get(0).getConversionTime());
        assertEquals(reports.get(0).getExecutionTime(),
                profile.getCumulativeElapsedTimeGlobal(ProfilingEvent.EXECUTED));
        assertEquals(profile.getLastAsTableRow(), profile.getAverageAsTableRow());
    }

    @Test
    void theManagerReportsEachClass() {
        new Count().execute(4);
        new Unbuildable().execute(4);
        StringBuilder usage = new StringBuilder();
        KernelManager.instance().reportDeviceUsage(usage, true);
        assertContains(usage.toString(), "Count:\n    used " + device().getShortDescription(),
                "Unbuildable:\n    used Java Thread Pool\n    failed on", "OPENCL_COMPILED");
    }

    @ParameterizedTest
    @EnumSource
    void profileInfoNeedsAnExplicitKernelOnADevice(Where where) {
        Kernel kernel = place(where, new Count());
        assertNull(kernel.execute(4).getProfileInfo());
        kernel.setExplicit(true);
        assertEquals(where == Where.POOL ? null : List.of(), kernel.execute(4).getProfileInfo());
    }
}
