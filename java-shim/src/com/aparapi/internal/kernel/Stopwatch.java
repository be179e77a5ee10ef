package com.aparapi.internal.kernel;

import java.util.Arrays;

/** The times at which one execution reached its stages. */
final class Stopwatch {
    static final int STAGES = ProfilingEvent.values().length;

    /** As {@link System#nanoTime}, never decreasing. A skipped stage has the time before it. */
    final long[] times = new long[STAGES];

    Stopwatch() {
        Arrays.fill(times, System.nanoTime());
    }

    void reach(ProfilingEvent stage) {
        reach(stage, System.nanoTime());
    }

    void reach(ProfilingEvent stage, long time) {
        int index = stage.ordinal();
        if (time - times[index] > 0) {
            Arrays.fill(times, index, STAGES, time);
        }
    }
}
