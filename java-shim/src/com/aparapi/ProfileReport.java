package com.aparapi;

import com.aparapi.device.Device;
import com.aparapi.internal.kernel.KernelProfile;
import com.aparapi.internal.kernel.ProfilingEvent;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The times, in milliseconds, of one thread's latest execution of a kernel class on a device.
 * Stages are numbered by the ordinals of {@link ProfilingEvent}.
 */
public final class ProfileReport {
    private static final List<String> STAGES =
            Collections.unmodifiableList(Arrays.asList(ProfilingEvent.getStagesNames()));

    private final long threadId;
    private final Class<? extends Kernel> kernelClass;
    private final Device device;
    private final long[] times = new long[STAGES.size()];
    private long id;

    public ProfileReport(long threadId, Class<? extends Kernel> kernelClass, Device device) {
        this.threadId = threadId;
        this.kernelClass = kernelClass;
        this.device = device;
    }

    /** Replaces the id, and the time in nanoseconds at which each stage was reached. */
    public void setProfileReport(long reportId, long[] stageTimes) {
        synchronized (times) {
            id = reportId;
            System.arraycopy(stageTimes, 0, times, 0, times.length);
        }
    }

    /** Counts the thread's executions, from 1. */
    public long getReportId() {
        synchronized (times) {
            return id;
        }
    }

    public long getThreadId() {
        return threadId;
    }

    public Class<? extends Kernel> getKernelClass() {
        return kernelClass;
    }

    public Device getDevice() {
        return device;
    }

    public List<String> getStageNames() {
        return STAGES;
    }

    public int getNumberOfStages() {
        return STAGES.size();
    }

    public String getStageName(int stage) {
        return STAGES.get(stage);
    }

    /** The time from the stage before to this one; 0 for the first. */
    public double getElapsedTime(int stage) {
        return stage == 0 ? 0 : getElapsedTime(stage - 1, stage);
    }

    /** The time between two stages. */
    public double getElapsedTime(int from, int to) {
        synchronized (times) {
            return (times[to] - times[from]) / KernelProfile.MILLION;
        }
    }

    /** The whole time, conversion included. */
    public double getExecutionTime() {
        return getElapsedTime(0, ProfilingEvent.EXECUTED.ordinal());
    }

    /** The time to translate, build and prepare. */
    public double getConversionTime() {
        return getElapsedTime(0, ProfilingEvent.PREPARE_EXECUTE.ordinal());
    }

    /** A copy that later executions leave alone. */
    @Override
    public ProfileReport clone() {
        ProfileReport copy = new ProfileReport(threadId, kernelClass, device);
        synchronized (times) {
            copy.setProfileReport(id, times);
        }
        return copy;
    }
}
