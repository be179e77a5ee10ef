package bc2cl.internal.engine;

import bc2cl.internal.context.Context;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Shared.ExitKind;
import bc2cl.internal.marshal.HeapSizes;
import bc2cl.internal.range.ItemSet;
import bc2cl.internal.range.WorkItemFault;
import bc2cl.internal.support.CallFailedException;
import bc2cl.internal.translation.Room;

/**
 * Runs the work-items of one pass that have run out of memory on the device again. They get more
 * room, or a larger shared heap; and once that is as large as it can be, they take turns.
 */
final class Reruns {
    /** The JVM is quicker than filling the largest heap more often than about this. */
    private static final int MOST_BATCHES = 64;

    private final Request request;
    private final Context context;
    /** The last call that ran. */
    private DeviceCall call;
    /** The work-items that wait for their turn, and those that are left for the JVM; or null. */
    private Exits waiting;
    private Exits left;
    private long batchSize = Long.MAX_VALUE;
    /** The first that a work-item threw on the device, or null. */
    private WorkItemFault fault;

    Reruns(Request request, Context context, DeviceCall first) {
        this.request = request;
        this.context = context;
        call = first;
        fault = first.fault;
    }

    /** Call once the work-items that exited have finished, since they may have stored something. */
    void throwAnyFault() {
        if (fault != null) {
            throw fault;
        }
    }

    /** Returns the work-items that are still left for the JVM, or null. */
    Exits run() throws DeviceException {
        for (boolean goesOn = call.exits != null; goesOn;) {
            Exits exits = call.exits;
            if (exits != null && exits.count(ExitKind.HEAP) > 0) {
                HeapSizes heap = call.heap.grown();
                goesOn = (heap.isMuchLargerThan(call.heap) || fitBatchToHeap(exits))
                        && runBatch(exits, call.room, heap);
            } else if (exits != null && isWorthMoreRoom(exits)) {
                goesOn = runBatch(exits, call.room.more(), null);
            } else {
                left = exits != null ? exits.plus(left) : left;
                call.exits = null;
                goesOn = waiting != null && runBatch(null, call.room, call.heap);
            }
        }
        left = call.exits != null ? call.exits.plus(left) : left;
        left = waiting != null ? waiting.plus(left) : left;
        if (left != null && call.seed != null) {
            throwAnyFault();
            throw new CallFailedException(call.body.name() + " needs more memory than its device"
                    + " gives it, and the JVM cannot take over, since it would draw other random"
                    + " numbers: " + left.reason(), null);
        }
        return left;
    }

    /** More room takes a build, in less time than which the JVM finishes a few work-items. */
    private boolean isWorthMoreRoom(Exits exits) {
        boolean avoidsJvm = request.fallback == Fallback.NONE || call.seed != null
                || call.translation.translator.itemsWait;
        long leavingTogether = call.usesGroup() ? call.range.groupSize() : 1;
        long leaving = exits.count(ExitKind.LIMIT) * leavingTogether;
        return call.room.more() != null && leaving > (avoidsJvm ? 0 : call.range.itemCount() / 8);
    }

    /** Returns false if the batches would be too many. */
    private boolean fitBatchToHeap(Exits exits) {
        long tried = call.itemCount();
        if (2 * exits.items.size() > tried) {
            batchSize = Math.min(batchSize, tried) / 2;
        }
        return batchSize > 0 && batchSize >= call.range.itemCount() / MOST_BATCHES
                && !call.translation.translator.itemsWait;
    }

    /** Adds any work-items to those that wait, and runs the first. Returns false if it cannot. */
    private boolean runBatch(Exits exited, Room room, HeapSizes heap) throws DeviceException {
        if (exited != null) {
            if (call.translation.translator.explains()) {
                exited.explain(call.body, call.range, "ran again with more room");
            }
            waiting = exited.plus(waiting);
            call.exits = null;
        }
        ItemSet batch = waiting.items.first(batchSize);
        if (call.usesGroup()) {
            batch.addWholeGroups();
        }
        DeviceCall next = call.again(waiting.pass, batch, room, heap);
        try {
            next.run(context, true);
        } catch (DeviceException failure) {
            if (failure.dataChanged()) {
                throw failure;
            }
            return false;
        }
        fault = fault != null ? fault : next.fault;
        waiting.items.removeAll(batch);
        waiting = waiting.items.size() > 0 ? waiting : null;
        call = next;
        return true;
    }
}
