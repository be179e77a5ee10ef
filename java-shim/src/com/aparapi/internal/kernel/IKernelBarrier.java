package com.aparapi.internal.kernel;

import java.util.concurrent.ForkJoinPool;

/** Where the work-items of a group meet in Java: {@link #block} waits for the others. */
public interface IKernelBarrier extends ForkJoinPool.ManagedBlocker {
    /** Lets all pass, now and later. */
    void cancelBarrier();

    /** Makes all throw, now and later, because of a failure. */
    void breakBarrier(Throwable cause);
}
