package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One call on several devices at once, each with a part of the last dimension. A translation's
 * first such call starts with two short rounds, to warm the devices up and to measure them.
 */
final class Split {
    private static final double[] FIRST_PORTIONS = {1.0 / 128, 1.0 / 16};

    private final Call call;
    private final Translator translator;
    private final Balance balance;
    private final Arguments arguments;
    private final Control control;
    private final IntFunction<Launch> launchOn;
    private final Consumer<String> warnings;
    /** The ids before this have been dealt out. */
    private int dealt;
    private boolean anyRan;
    /** By target. */
    private final BitSet failed = new BitSet();
    /** The first launch, or the one that ends the call early. */
    private Launch outcome;

    /** The function makes a launch for the target with an index. */
    Split(Call call, Translation translation, Arguments arguments, Control control,
            IntFunction<Launch> launchOn, Consumer<String> warnings) {
        this.call = call;
        this.arguments = arguments;
        this.control = control;
        this.launchOn = launchOn;
        this.warnings = warnings;
        translator = translation.translator;
        balance = translation.balance(call.targets);
    }

    /** Returns a launch that tells how the whole call went. */
    Launch run() {
        boolean isFirst = balance.begin(call.items());
        for (int round = 0; isFirst && round < FIRST_PORTIONS.length && goesOn(); round++) {
            runRound(balance.shares(), FIRST_PORTIONS[round]);
        }
        double[] shares = balance.shares();
        long start = System.nanoTime();
        boolean wasWhole = dealt == 0;
        if (goesOn()) {
            runRound(shares, 1);
        }
        if (goesOn() && wasWhole) {
            balance.end(shares, (System.nanoTime() - start) / call.items());
        }
        if (outcome.failure != null && anyRan) {
            outcome.failure =
                    new BridgeException(outcome.failure.kind(), outcome.failure.getMessage(), true);
        }
        return outcome;
    }

    private boolean goesOn() {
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
            ends = new int[] {call.depth()};
        }
        List<Launch> launches = new ArrayList<>();
        for (int part = 0; part < devices.length; part++) {
            launches.add(part(devices[part], dealt, ends[part]));
            dealt = ends[part];
        }
        runTogether(launches);
        settle(devices, launches);
    }

    /** Null if the devices cannot share the call. */
    private int[] cut(double[] shares, int[] devices, double portion) {
        double[] parts = new double[devices.length + (portion < 1 ? 1 : 0)];
        Arrays.setAll(parts,
            at -> at < devices.length ? portion * shares[devices[at]] : 1 - portion);
        try {
            return Native.cutRange(translator, translator.handle, arguments.values,
                    arguments.arrays, call.globalSize, call.localSize, dealt, parts);
        } catch (BridgeException reason) {
            if (portion == 1 && dealt == 0) {
                warnings.accept("runs on one device, since " + reason.getMessage());
            }
            return null;
        }
    }

    private Launch part(int device, int first, int end) {
        Launch launch = launchOn.apply(device);
        if (end - first < call.depth()) {
            launch.first = first;
            launch.end = end;
        }
        return launch;
    }

    private void runTogether(List<Launch> launches) {
        CountDownLatch running = new CountDownLatch(launches.size());
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        for (int at = launches.size() - 1; at >= 0; at--) {
            Launch launch = launches.get(at);
            Runnable work = () -> {
                try {
                    launch.run(call, arguments, control);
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

    private void settle(int[] devices, List<Launch> launches) {
        for (int part = 0; part < devices.length; part++) {
            Launch launch = launches.get(part);
            if (launch.failure != null) {
                giveUp(devices[part], launch.failure);
            } else if (devices.length > 1) {
                double items = call.items() / call.depth() * (launch.end - launch.first);
                balance.measured(devices[part], items / Math.max(launch.runNanos, 1));
            }
        }
        for (Launch first : launches) {
            Launch launch = first.ran() ? first : runElsewhere(first);
            anyRan |= launch.ran();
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
            launch = part(device, failure.first, failure.end);
            launch.run(call, arguments, control);
            if (launch.failure != null) {
                giveUp(device, launch.failure);
            }
        }
        return launch;
    }

    private void giveUp(int device, BridgeException failure) {
        failed.set(device);
        balance.failed(device);
        warnings.accept("leaves out " + call.targets.get(device).device.name + ", since "
                + failure.getMessage());
    }
}
