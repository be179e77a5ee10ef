package bc2cl.internal.engine;

import bc2cl.internal.jni.Shared.Cancel;
import bc2cl.internal.jni.Shared.ControlSlot;
import bc2cl.internal.pool.PoolRun;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** How other threads watch and cancel one call, wherever it runs. Thread-safe. */
public final class Control {
    /** What {@link #currentPass} returns until the first pass starts. */
    public static final int PREPARING = -2;

    private static final int CANCEL_OFFSET = ControlSlot.CANCEL * Integer.BYTES;
    private static final int PASS_OFFSET = ControlSlot.PASS * Integer.BYTES;

    private volatile int pass = PREPARING;
    private volatile Cancel cancel = Cancel.NOTHING;
    /** Null unless the call has moved to the thread pool. */
    private volatile PoolRun pool;
    /** Shared with the launcher during a launch that can be cancelled. Changed under the lock. */
    private volatile ByteBuffer block;
    /** A pass that has been seen to start, so that only a stop can end the call before it. */
    private volatile int promisedPass;
    /** Whether the launch is repeating passes that were undone. Under the lock. */
    private boolean isRepeating;

    static ByteBuffer newBlock() {
        return ByteBuffer.allocateDirect(ControlSlot.COUNT * Integer.BYTES)
                .order(ByteOrder.nativeOrder());
    }

    /** Ends the call after its current pass. */
    public void cancelLaterPasses() {
        raise(Cancel.LATER_PASSES);
    }

    public boolean isCancelled() {
        return cancel != Cancel.NOTHING;
    }

    public int currentPass() {
        if (block == null) {
            return pass; // without the lock, since every work-item in Java may ask
        }
        synchronized (this) {
            return isRepeating ? promisedPass : block != null ? block.getInt(PASS_OFFSET) : pass;
        }
    }

    /** Ends the call as soon as it can, without finishing the current pass. */
    void stop() {
        raise(Cancel.AT_ONCE);
        PoolRun running = pool;
        if (running != null) {
            running.stop();
        }
    }

    boolean isStopped() {
        return cancel == Cancel.AT_ONCE;
    }

    /** Call before a launch. The block is null for a launch that cannot be cancelled. */
    synchronized void beginLaunch(ByteBuffer shared, int firstPass) {
        block = shared;
        if (block != null) {
            block.putInt(CANCEL_OFFSET, cancel.ordinal())
                    .putInt(PASS_OFFSET, firstPass > 0 ? firstPass : PREPARING);
        } else {
            pass = firstPass;
        }
    }

    /** Call after a launch, so that the block can serve another call. */
    synchronized void endLaunch() {
        pass = currentPass();
        block = null;
        isRepeating = false;
    }

    /** Call when a launch has been undone in this pass, before it repeats the earlier ones. */
    synchronized void beginRepeating(int undonePass) {
        promisedPass = Math.max(promisedPass, undonePass);
        isRepeating = true;
        raise(Cancel.NOTHING);
    }

    /** Call before the first pass in Java. The run is null for an alternative algorithm. */
    void moveToJava(PoolRun run) {
        pool = run;
        if (run != null && isStopped()) {
            run.stop();
        }
    }

    /** Only a stop prevents the first pass. */
    boolean allowsPass(int next) {
        return !isStopped() && (next <= promisedPass || !isCancelled());
    }

    /** Returns whether a pass in Java may start. */
    boolean beginPass(int next) {
        if (!allowsPass(next)) {
            return false;
        }
        pass = next;
        return true;
    }

    private synchronized void raise(Cancel wanted) {
        if (wanted.compareTo(cancel) > 0) {
            cancel = wanted;
        }
        if (block != null) {
            Cancel heard = isRepeating && !isStopped() ? Cancel.NOTHING : cancel;
            block.putInt(CANCEL_OFFSET, heard.ordinal());
        }
    }
}
