import bc2cl.Scope;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.internal.kernel.KernelManager;
import java.util.Locale;
import java.util.function.Supplier;

/** What the examples share: timing a kernel beside plain Java, and comparing their results. */
public final class Race {
    private static final int MOST_RUNS = 5;
    private static final long ENOUGH_NANOS = 1_000_000_000;

    public final double kernelMillis;

    /** Times the launch of a kernel. The first call, which builds it, is shown apart. */
    public Race(Kernel kernel, Runnable launch) {
        this(kernel::getTargetDevice, launch, 0);
    }

    /** The same for lambdas, which run on the best device unless they warn that they cannot. */
    public Race(Runnable launch) {
        this(launch, 0);
    }

    /** For many small calls, which take seconds to be compiled by the JIT and to be tuned. */
    public Race(Runnable launch, int warmUpSeconds) {
        this(KernelManager.instance()::bestDevice,
                System.getProperty("bc2cl.device", "auto").equals("auto")
                        ? () -> onBestDevice(launch) : launch, warmUpSeconds);
    }

    private Race(Supplier<Device> device, Runnable launch, int warmUpSeconds) {
        System.out.print("Building the kernel... ");
        double first = nanos(launch) / 1e6;
        System.out.printf(Locale.ROOT, "%.0f ms with its first run, on %s%n", first,
                device.get().getShortDescription());
        if (warmUpSeconds > 0) {
            System.out.printf("Warming up for %d seconds%n", warmUpSeconds);
            for (long left = warmUpSeconds * 1_000_000_000L; left > 0;) {
                left -= nanos(launch);
            }
        }
        kernelMillis = time("The kernel", launch);
        System.out.println();
    }

    /** Times the same work in plain Java. */
    public Race against(String how, Runnable work) {
        double millis = time("Plain Java, " + how, work);
        System.out.printf(Locale.ROOT, "   %.1f times the kernel's%n", millis / kernelMillis);
        return this;
    }

    /** Ends the program with a failure unless the results are equal. */
    public void check(boolean areEqual) {
        System.out.println(areEqual ? "The results are equal, bit for bit" : "The results DIFFER");
        if (!areEqual) {
            System.exit(1);
        }
    }

    /** The number that an argument gives, or the default if there is no such argument. */
    public static int size(String[] arguments, int index, int byDefault) {
        if (index >= arguments.length) {
            return byDefault;
        }
        if (!arguments[index].matches("[1-9][0-9]{0,8}")) {
            System.err.println("'" + arguments[index] + "' is no size from 1 to 999999999");
            System.exit(2);
        }
        return Integer.parseInt(arguments[index]);
    }

    /** With no device named, so few calls would run in Java, while their kernels were built. */
    @SuppressWarnings("try")
    private static void onBestDevice(Runnable launch) {
        try (Scope scope = Scope.on(KernelManager.instance().bestDevice())) {
            launch.run();
        }
    }

    /** The best of a few runs. The name comes first and a dot follows each run, as progress. */
    private static double time(String name, Runnable work) {
        System.out.printf("%-23s", name);
        long best = Long.MAX_VALUE;
        long total = 0;
        for (int run = 0; run < MOST_RUNS; run++) {
            boolean isWanted = total < ENOUGH_NANOS;
            if (isWanted) {
                long nanos = nanos(work);
                best = Math.min(best, nanos);
                total += nanos;
            }
            System.out.print(isWanted ? "." : " ");
        }
        System.out.printf(Locale.ROOT, "%9.1f ms", best / 1e6);
        return best / 1e6;
    }

    private static long nanos(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return System.nanoTime() - start;
    }
}
