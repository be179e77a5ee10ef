package bc2cl.internal.pool;

import com.aparapi.exception.AparapiBrokenBarrierException;
import com.aparapi.internal.kernel.IKernelBarrier;

/** The barrier of a work-item whose group runs one member after another, and so cannot meet. */
final class LoneBarrier implements IKernelBarrier {
    private final PoolLaunch launch;
    private boolean cancelled;

    LoneBarrier(PoolLaunch launch) {
        this.launch = launch;
    }

    @Override
    public boolean isReleasable() {
        return cancelled || launch.grid.groupSize() == 1;
    }

    @Override
    public boolean block() {
        if (!isReleasable()) {
            throw launch.fail(new IllegalStateException(launch.code + " reached a barrier while"
                    + " its work-items ran one after another: use a local size of 1, or mode JTP"
                    + " with the barrier called from the kernel's own class; the range is "
                    + launch.grid.range()));
        }
        return true;
    }

    @Override
    public void cancelBarrier() {
        cancelled = true;
    }

    @Override
    public void breakBarrier(Throwable cause) {
        launch.fail(new AparapiBrokenBarrierException(cause));
    }
}
