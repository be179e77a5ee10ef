package bc2cl.internal.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** How other threads watch and cancel the executions of one session. */
final class Control {
    /** As in {@code enum launch_cancel}. */
    static final int LATER_PASSES = 1;
    static final int AT_ONCE = 2;

    private static final int IDLE = -1;
    private static final int PREPARING = -2;
    /** Offsets in the block. */
    private static final int CANCEL = 0;
    private static final int PASS = Integer.BYTES;

    private volatile int pass = IDLE;
    private volatile int cancel;
    /** Shared with the launcher, while it runs a call that can be cancelled. */
    private volatile ByteBuffer block;
    private ByteBuffer spareBlock;

    void prepare() {
        cancel = 0;
        pass = PREPARING;
    }

    /** Most calls cannot be cancelled, so most kernels never need a block. */
    void start(Call call) {
        if (call.passes > 1 || call.stoppable) {
            if (spareBlock == null) {
                spareBlock = ByteBuffer.allocateDirect(2 * Integer.BYTES)
                        .order(ByteOrder.nativeOrder());
            }
            block = spareBlock.putInt(CANCEL, 0).putInt(PASS, PREPARING);
            cancel(0);
        }
        pass = 0;
    }

    void end() {
        block = null;
        pass = IDLE;
    }

    ByteBuffer block() {
        return block;
    }

    synchronized void cancel(int urgency) {
        cancel = Math.max(cancel, urgency);
        ByteBuffer running = block;
        if (running != null) {
            running.putInt(CANCEL, cancel);
        }
    }

    boolean hasStarted() {
        return pass >= 0;
    }

    boolean isStopped() {
        return cancel == AT_ONCE;
    }

    int currentPass() {
        int single = pass;
        ByteBuffer running = block;
        return running != null ? running.getInt(PASS) : single;
    }
}
