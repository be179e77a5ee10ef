package bc2cl.internal.engine;

import bc2cl.internal.device.Target;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Native;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.Daemons;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/**
 * One call on several devices at once, each with a part of the last dimension. A translation's
 * first such call starts with two short rounds, to warm the devices up and to measure them.
 */
final class Split {
    private static final double[] FIRST_PORTIONS = {1.0 / 128, 1.0 / 16};

    private final DeviceCall call;
    private final NdRange range;
    private final Control control;
    private final Balance balance;
    /** The first id of the last dimension that no device has been given. */
    private int nextId;
    private boolean anyRan;
    /** The devices that have failed, by their position among the call's targets. */
    private final BitSet failed = new BitSet();
    /** The first launch, or the one that ends the call early. */
    private Launch outcome;
    /** Of all parts that have run, or null. */
    private Exits exits;

    Split(DeviceCall call) {
        this.call = call;
        control = call.control;
        range = call.range;
        List<Object> key = new ArrayList<>();
        for (Target target : call.targets) {
            Collections.addAll(key, target.device(), target.sharesMemory());
        }
        balance = call.translation.attachment(key, Balance.class,
            () -> new Balance(call.targets.size()));
    }

    /** Returns a launch that tells how the whole call went. */
    Launch run() {
        boolean isFirst = balance.begin(range.itemCount());
        for (int round = 0; isFirst && round < FIRST_PORTIONS.length && mayContinue(); round++) {
            runRound(balance.shares(), FIRST_PORTIONS[round]);
        }
        double[] shares = balance.shares();
        long start = System.nanoTime();
        boolean wasWhole = nextId == 0;
        if (mayContinue()) {
            runRound(shares, 1);
        }
        if (mayContinue() && wasWhole) {
            balance.end(shares, (System.nanoTime() - start) / (double) range.itemCount());
        }
        if (outcome.failure != null && anyRan) {
            outcome.failure =
                    new DeviceException(outcome.failure.kind(), outcome.failure.getMessage(), true);
        }
        outcome.exits = exits;
        return outcome;
    }

    private boolean mayContinue() {
        return outcome == null
                || outcome.failure == null && outcome.fault == null && !control.isStopped();
    }

    /** Runs a portion of what is left. */
    private void runRound(double[] shares, double portion) {
        int[] devices = IntStream.range(0, shares.length).filter(at -> shares[at] > 0).toArray();
        int[] ends = devices.length > 1 ? cut(shares, devices, portion) : null;
        if (ends == null && portion < 1) {
            return;
        }
        if (ends == null) {
            devices = new int[] {devices.length > 0 ? devices[0] : 0};
            ends = new int[] {range.depth()};
        }
        List<Launch> launches = new ArrayList<>();
        for (int part = 0; part < devices.length; part++) {
            launches.add(new Launch(call, devices[part], nextId, ends[part]));
            nextId = ends[part];
        }
        runTogether(launches);
        collectResults(devices, launches);
    }

    /** Where each device's part of the range ends; null if the devices cannot share the call. */
    private int[] cut(double[] shares, int[] devices, double portion) {
        double[] parts = new double[devices.length + (portion < 1 ? 1 : 0)];
        Arrays.setAll(parts,
            at -> at < devices.length ? portion * shares[devices[at]] : 1 - portion);
        try {
            return Native.cutRange(call, call.translation.translator.handle, call.arguments.values,
                    call.arguments.arrays, range.globalSizes(), range.localSizes(), nextId, parts);
        } catch (DeviceException reason) {
            if (portion == 1 && nextId == 0) {
                call.warn("runs on one device, since " + reason.getMessage());
            }
            return null;
        }
    }

    private void runTogether(List<Launch> launches) {
        CountDownLatch running = new CountDownLatch(launches.size());
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        for (int at = launches.size() - 1; at >= 0; at--) {
            Launch launch = launches.get(at);
            Runnable work = () -> {
                try {
                    launch.run();
                } catch (RuntimeException | Error e) {
                    thrown.set(e);
                } finally {
                    running.countDown();
                }
            };
            if (at == 0 || !startElsewhere(work)) {
                work.run();
            }
        }
        Daemons.await(running);
        if (thrown.get() instanceof Error) {
            throw (Error) thrown.get();
        } else if (thrown.get() != null) {
            throw (RuntimeException) thrown.get();
        }
    }

    private static boolean startElsewhere(Runnable work) {
        try {
            Daemons.WAITERS.execute(work);
            return true;
        } catch (OutOfMemoryError noThread) {
            return false;
        }
    }

    private void collectResults(int[] devices, List<Launch> launches) {
        for (int part = 0; part < devices.length; part++) {
            Launch launch = launches.get(part);
            if (launch.failure != null) {
                exclude(devices[part], launch.failure);
            } else if (devices.length > 1) {
                double items = range.itemCount() / range.depth() * (launch.end - launch.first);
                balance.measured(devices[part], items / Math.max(launch.runNanos, 1));
            }
        }
        for (Launch first : launches) {
            Launch launch = first.ran() ? first : runElsewhere(first);
            anyRan |= launch.ran();
            exits = launch.ran() && launch.exits != null ? launch.exits.plus(exits) : exits;
            if (outcome == null || outcome.failure == null
                    && (launch.failure != null || launch.fault != null && outcome.fault == null)) {
                outcome = launch;
            }
        }
    }

    /** A part that failed before it changed anything goes to the devices that have not failed. */
    private Launch runElsewhere(Launch failure) {
        Launch launch = failure;
        for (int device = failed.nextClearBit(0); device < call.targets.size() && !launch.ran();
                device = failed.nextClearBit(device + 1)) {
            launch = new Launch(call, device, failure.first, failure.end).run();
            if (launch.failure != null) {
                exclude(device, launch.failure);
            }
        }
        return launch;
    }

    private void exclude(int device, DeviceException failure) {
        failed.set(device);
        balance.failed(device);
        call.warn("leaves out " + call.targets.get(device).device().name + ", since "
                + failure.getMessage());
    }
}
