package com.aparapi.internal.adapter;

import bc2cl.internal.pool.Barrier;
import com.aparapi.internal.kernel.IKernelBarrier;

/** The barrier of a group on the thread pool, as a kernel sees it. */
public final class PoolBarrier implements IKernelBarrier {
    private final Barrier barrier;

    public PoolBarrier(Barrier barrier) {
        this.barrier = barrier;
    }

    @Override
    public boolean isReleasable() {
        return barrier.isOpen();
    }

    @Override
    public boolean block() {
        barrier.await();
        return true;
    }

    @Override
    public void cancelBarrier() {
        barrier.cancel();
    }

    @Override
    public void breakBarrier(Throwable cause) {
        barrier.breakFor(cause);
    }
}
