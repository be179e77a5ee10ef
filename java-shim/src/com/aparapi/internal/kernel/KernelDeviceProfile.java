package com.aparapi.internal.kernel;

import com.aparapi.IProfileReportObserver;
import com.aparapi.Kernel;
import com.aparapi.ProfileReport;
import com.aparapi.device.Device;
import java.lang.ref.WeakReference;
import java.util.Locale;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntToDoubleFunction;

/**
 * The times, in milliseconds, of one kernel class on one device: for each thread, and for all.
 * Stages are numbered by the ordinals of {@link ProfilingEvent}. Thread-safe.
 */
public class KernelDeviceProfile {
    private static final int LAST_STAGE = Stopwatch.STAGES - 1;

    private final KernelProfile parent;
    private final Class<? extends Kernel> kernelClass;
    private final Device device;
    /** Not a ThreadLocal, whose values would keep the class loaded. Also the lock. */
    private final Map<Thread, ThreadTotals> threads = new WeakHashMap<>();
    private final Totals all = new Totals();
    private volatile ThreadTotals last;

    /** Sums of nanoseconds, which are exact where sums of milliseconds are not. */
    private static class Totals {
        final long[] sinceStart = new long[Stopwatch.STAGES];
        /** The number of executions. */
        long count;

        void add(long[] times) {
            for (int stage = 1; stage < times.length; stage++) {
                sinceStart[stage] += times[stage] - times[0];
            }
        }
    }

    private static final class ThreadTotals extends Totals {
        final ProfileReport report;
        final WeakReference<ProfileReport> reference;
        Stopwatch running;
        boolean hasTimes;

        ThreadTotals(ProfileReport report) {
            this.report = report;
            reference = new WeakReference<>(report);
        }
    }

    public KernelDeviceProfile(
            KernelProfile parent, Class<? extends Kernel> kernelClass, Device device) {
        this.parent = parent;
        this.kernelClass = kernelClass;
        this.device = device;
    }

    /** Notes that this thread has reached a stage. The last one completes a report. */
    public void onEvent(ProfilingEvent event) {
        ThreadTotals own = own();
        if (event == ProfilingEvent.START || own.running == null) {
            own.running = new Stopwatch();
        }
        Stopwatch watch = own.running;
        watch.reach(event);
        if (event == ProfilingEvent.EXECUTED) {
            own.running = null;
            record(watch);
        }
    }

    /** Adds a finished execution of this thread, and tells the observer. */
    void record(Stopwatch watch) {
        ThreadTotals own;
        synchronized (threads) {
            own = own();
            own.count++;
            all.count++;
            addTimes(own, watch);
        }
        IProfileReportObserver observer = parent.getReportObserver();
        if (observer != null) {
            observer.receiveReport(kernelClass, device, own.reference);
        }
    }

    /** Adds the times of a {@link Kernel#compile}, which takes no report id and is not observed. */
    void recordCompilation(Stopwatch watch) {
        synchronized (threads) {
            addTimes(own(), watch);
        }
    }

    private void addTimes(ThreadTotals own, Stopwatch watch) {
        own.add(watch.times);
        all.add(watch.times);
        own.report.setProfileReport(own.count, watch.times);
        own.hasTimes = true;
        last = own;
    }

    /** The time to a stage from the one before, in this thread's latest execution. */
    public double getElapsedTimeCurrentThread(int stage) {
        return getElapsedTimeCurrentThread(Math.max(stage - 1, 0), stage);
    }

    /** The time between two stages of this thread's latest execution; NaN before any. */
    public double getElapsedTimeCurrentThread(int from, int to) {
        ThreadTotals own = own();
        return own.hasTimes ? own.report.getElapsedTime(from, to) : Double.NaN;
    }

    /** The time to a stage from the one before, in the latest execution of any thread. */
    public double getElapsedTimeLastThread(int stage) {
        return getElapsedTimeLastThread(Math.max(stage - 1, 0), stage);
    }

    /** The time between two stages of the latest execution of any thread; NaN before any. */
    public double getElapsedTimeLastThread(int from, int to) {
        ThreadTotals latest = last;
        return latest == null ? Double.NaN : latest.report.getElapsedTime(from, to);
    }

    /** The report that each execution of this thread overwrites. Its id is 0 before any. */
    public WeakReference<ProfileReport> getReportCurrentThread() {
        return own().reference;
    }

    /** The report of the thread that executed last, or null. */
    public WeakReference<ProfileReport> getReportLastThread() {
        ThreadTotals latest = last;
        return latest == null ? null : latest.reference;
    }

    /** The time that this thread's executions spent on reaching a stage. */
    public double getCumulativeElapsedTimeCurrrentThread(ProfilingEvent stage) {
        return spentOn(own(), stage.ordinal());
    }

    /** The whole time of this thread's executions. */
    public double getCumulativeElapsedTimeAllCurrentThread() {
        return between(own(), 0, LAST_STAGE);
    }

    /** The time that all executions spent on reaching a stage. */
    public double getCumulativeElapsedTimeGlobal(ProfilingEvent stage) {
        return spentOn(all, stage.ordinal());
    }

    /** The whole time of all executions. */
    public double getCumulativeElapsedTimeAllGlobal() {
        return between(all, 0, LAST_STAGE);
    }

    /** The line to print above the rows. */
    public static synchronized String getTableHeader() {
        StringBuilder header = new StringBuilder(String.format("%-28s%10s", "Device", "Count"));
        String[] names = ProfilingEvent.getStagesNames();
        for (int stage = 1; stage <= LAST_STAGE; stage++) {
            header.append(String.format("%19s", names[stage]));
        }
        return header.append(String.format("%19s", "Total")).toString();
    }

    public String getLastAsTableRow() {
        synchronized (threads) {
            return row(this::getElapsedTimeLastThread);
        }
    }

    public String getCumulativeAsTableRow() {
        synchronized (threads) {
            return row(stage -> spentOn(all, stage));
        }
    }

    public String getAverageAsTableRow() {
        synchronized (threads) {
            return row(stage -> spentOn(all, stage) / Math.max(1, all.count));
        }
    }

    @Override
    public String toString() {
        return "KernelDeviceProfile{" + parent.name + ", " + device.getShortDescription() + "}";
    }

    private String row(IntToDoubleFunction timeOfStage) {
        StringBuilder row = new StringBuilder(
                String.format(Locale.ROOT, "%-28s%10d", device.getShortDescription(), all.count));
        double total = 0;
        for (int stage = 1; stage <= LAST_STAGE; stage++) {
            double time = timeOfStage.applyAsDouble(stage);
            row.append(String.format(Locale.ROOT, "%19.3f", time));
            total += time;
        }
        return row.append(String.format(Locale.ROOT, "%19.3f", total)).toString();
    }

    private double spentOn(Totals totals, int stage) {
        return between(totals, Math.max(stage - 1, 0), stage);
    }

    private double between(Totals totals, int from, int to) {
        synchronized (threads) {
            return (totals.sinceStart[to] - totals.sinceStart[from]) / KernelProfile.MILLION;
        }
    }

    @SuppressWarnings("deprecation") // Thread.threadId came with Java 19
    private ThreadTotals own() {
        Thread thread = Thread.currentThread();
        synchronized (threads) {
            ThreadTotals own = threads.get(thread);
            if (own == null) {
                own = new ThreadTotals(new ProfileReport(thread.getId(), kernelClass, device));
                threads.put(thread, own);
            }
            return own;
        }
    }
}
