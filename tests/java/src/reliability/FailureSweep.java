package reliability;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.internal.kernel.KernelManager;
import java.io.File;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.TreeMap;
import reliability.Layer.Count;
import reliability.Layer.Failure;
import stress.Tally;

/**
 * Runs a scenario again and again, with a failure at its first call, then at its second, and so on
 * until a run ends before the failure is due. Each run must give right results or throw with the
 * cause, the next must work, and in the end nothing may have leaked.
 *
 * <p>Arguments: shared, copied or gpu; then any number of SCENARIO:FAILURE.
 */
final class FailureSweep {
    /** If set, the cache is emptied before each run, so that programs are built from source. */
    private static final boolean FROM_SOURCE = Boolean.getBoolean("fromSource");

    private static final int MOST_SWEEPS = 8;

    private final Scenario scenario;
    private final Failure failure;
    private final Map<String, Integer> outcomes = new TreeMap<>();

    private FailureSweep(Scenario scenario, Failure failure) {
        this.scenario = scenario;
        this.failure = failure;
    }

    public static void main(String[] arguments) {
        if (arguments[0].equals("gpu")) {
            Layer.pretendGpu();
        }
        Tally.shareMemory(arguments[0].equals("shared"));
        for (int i = 1; i < arguments.length; i++) {
            String[] words = arguments[i].split(":");
            FailureSweep sweep =
                    new FailureSweep(Scenario.valueOf(words[0]), Failure.valueOf(words[1]));
            long start = System.nanoTime();
            sweep.run();
            System.out.printf("%s %s %s in %d ms%n", arguments[0], arguments[i], sweep.outcomes,
                    (System.nanoTime() - start) / 1_000_000);
        }
    }

    /** A launcher may build a better variant at any time, but only a leak grows in every sweep. */
    private void run() {
        for (int i = 0; i < 3; i++) {
            scenario.act(scenario.make());
        }
        String after = holdings();
        String before = "";
        for (int sweeps = 0; sweeps < MOST_SWEEPS && !after.equals(before); sweeps++) {
            before = after;
            sweep();
            after = holdings();
        }
        assertEquals(before, after, "what the library holds");
    }

    private void sweep() {
        outcomes.clear();
        int nth = 1;
        while (strike(nth)) {
            nth++;
        }
        assertTrue(nth > 1, "nothing failed");
        assertEquals(0, Layer.count(Count.EARLY_RELEASES), "host memory given up while in use");
    }

    /** Returns whether the failure happened. */
    private boolean strike(int nth) {
        if (scenario == Scenario.FIRST_RUN) {
            startAfresh();
        }
        Tally kernel = scenario.make();
        for (int i = 0; i < scenario.warmUps(); i++) {
            scenario.act(kernel);
        }
        Throwable thrown = null;
        String function;
        failure.strikeAt(nth);
        try {
            scenario.act(kernel);
        } catch (RuntimeException | Error caught) {
            thrown = caught;
        } finally {
            function = Layer.disarm();
        }
        try {
            review(kernel, function, thrown);
        } catch (RuntimeException | Error wrong) {
            throw new AssertionError(scenario + " with " + failure + " at " + nth + ", in "
                    + function + ": " + wrong, wrong);
        }
        return function != null;
    }

    private void review(Tally kernel, String function, Throwable thrown) {
        if (thrown != null) {
            if (thrown instanceof AssertionError || function == null || !namesCause(thrown)) {
                throw new AssertionError(thrown);
            }
            kernel.fetchAndVerify();
        }
        String outcome = thrown != null ? "threw" : kernel.isRunningCL() ? "device" : "Java";
        outcomes.merge(outcome, 1, Integer::sum);

        forgive(kernel);
        if (thrown != null) {
            kernel.restart();
        }
        if (scenario != Scenario.FIRST_RUN || !outcome.equals("device")) {
            scenario.act(kernel);
            assertOnDevice(kernel);
        }
        kernel.dispose();
    }

    private static boolean namesCause(Throwable thrown) {
        return thrown.getMessage().matches("(?s).*( gave CL_|memory).*");
    }

    /** Gives the kernel's class back any device that has been struck off. */
    private static void forgive(Kernel kernel) {
        KernelManager manager = KernelManager.instance();
        manager.setPreferredDevices(kernel,
                new LinkedHashSet<>(manager.getDefaultPreferences().getPreferredDevices(null)));
    }

    /** Frees dropped translations, and has the runtime drop its idle queues and buffers. */
    private static void startAfresh() {
        if (FROM_SOURCE) {
            for (File entry : new File(System.getenv("XDG_CACHE_HOME"), "bc2cl").listFiles()) {
                entry.delete();
            }
        }
        System.gc();
        Kernel probe = new Kernel() {
            final int[] cell = new int[1];

            @Override
            public void run() {
                cell[0]++;
            }
        }.execute(1);
        Layer.failEvery("clEnqueue", Layer.OUT_OF_RESOURCES);
        probe.execute(1).execute(1);
        Layer.disarm();
    }

    /** References are queued some time after a collection, so this waits until nothing changes. */
    private static String holdings() {
        String holdings = "";
        for (int steady = 0; steady < 3;) {
            startAfresh();
            String now = Layer.count(Count.HANDLES) + " handles, " + Layer.count(Count.BLOCKS)
                    + " blocks";
            steady = now.equals(holdings) ? steady + 1 : 0;
            holdings = now;
        }
        return holdings;
    }
}
