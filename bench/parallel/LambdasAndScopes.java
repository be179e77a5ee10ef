// bench/run parallel [loops] [sums] [scope] [async] [streaming] [devices]
// What the package bc2cl adds, each beside what it stands in for
// JAVA_FLAGS may pick the device, or set -Dsize=ELEMENTS. `devices` takes all OpenCL devices.
import static common.Harness.check;
import static common.Harness.checkUsage;
import static common.Harness.printLine;
import static common.Harness.warmMedians;
import static common.Processes.JAR;
import static common.Queued.awaited;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import common.Processes;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Each part is a method that has a JVM to itself, and prints two median times and their ratio. */
@SuppressWarnings("try")
public final class LambdasAndScopes {
    private static final List<String> PARTS =
            List.of("loops", "sums", "scope", "async", "streaming", "devices");
    private static final int ROUNDS = 21;

    private final OpenCLDevice best = (OpenCLDevice) KernelManager.instance().bestDevice();
    private final int size =
            Integer.getInteger("size", best.getType() == Device.TYPE.CPU ? 1 << 23 : 1 << 27);
    private final float[] in = new float[size];
    private final float[] out = new float[size];

    private LambdasAndScopes() {
        for (int i = 0; i < size; i++) {
            in[i] = (i & 1023) / 1024f;
        }
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        checkUsage(PARTS.containsAll(List.of(arguments)));
        if (arguments.length == 1) {
            LambdasAndScopes.class.getDeclaredMethod(arguments[0]).invoke(new LambdasAndScopes());
            return;
        }
        for (String part : arguments.length == 0 ? PARTS : List.of(arguments)) {
            Processes.output(Processes.java(JAR, LambdasAndScopes.class, part).inheritIO());
        }
    }

    private static float heavy(float x) {
        for (int round = 0; round < 256; round++) {
            x = 3.9f * x * (1 - x);
        }
        return x;
    }

    void loops() {
        Kernel light = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = 2 * in[getGlobalId()];
            }
        };
        Kernel hard = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = heavy(in[getGlobalId()]);
            }
        };
        for (Device device : List.of(best, JavaDevice.THREAD_POOL)) {
            try (Scope scope = Scope.on(device)) {
                for (int count : new int[] {256, size}) {
                    compare(device.getType() + ", doubling " + count + ": lambda, subclass",
                        () -> Parallel.forEach(count, i -> out[i] = 2 * in[i]),
                        () -> light.execute(count));
                }
                compare(device.getType() + ", arithmetic: lambda, subclass",
                    () -> Parallel.forEach(size / 128, i -> out[i] = heavy(in[i])),
                    () -> hard.execute(size / 128));
            }
            check(out[99] == heavy(in[99]) && out[size - 1] == 2 * in[size - 1], "the loops");
        }
    }

    /** A copy moves twice the bytes, so a ratio of 0.5 is the same bandwidth. */
    void sums() {
        float[] sum = new float[1];
        Runnable ours = () -> sum[0] = Parallel.floats(size, i -> in[i]).sum();
        double expected = IntStream.range(0, size).mapToDouble(i -> in[i]).sum();
        try (Scope scope = Scope.keep(in).scratch(out)) {
            compare("Resident floats: sum, copy", ours,
                () -> Parallel.forEach(size, i -> out[i] = in[i]));
            compare("Resident floats: reduce, copy",
                () -> Parallel.floats(size, i -> in[i]).reduce(0, Float::sum),
                () -> Parallel.forEach(size, i -> out[i] = in[i]));
            compare("Resident floats: prefix sum, copy",
                () -> Parallel.floats(size, i -> in[i]).prefixSum(out),
                () -> Parallel.forEach(size, i -> out[i] = in[i]));
            compare("Resident floats: sum, parallel stream", ours,
                () -> IntStream.range(0, size).parallel().mapToDouble(i -> in[i]).sum());
        }
        check(Math.abs(sum[0] - expected) < 1e-4 * expected, "the sum");

        int[] sums = new int[size];
        int[] plain = new int[size];
        compare("Prefix sum: ours, Arrays.parallelPrefix",
            () -> Parallel.ints(size, i -> i & 3).prefixSum(sums), () -> {
                Arrays.parallelSetAll(plain, i -> i & 3);
                Arrays.parallelPrefix(plain, Integer::sum);
            });
        check(Arrays.equals(sums, plain), "the prefix sum");
    }

    void scope() {
        best.setSharedMemory(false);
        int[] pixels = new Random(1).ints(size / 8).toArray();
        Sharpen scoped = new Sharpen(1024, pixels.length / 1024, pixels);
        Sharpen plain = new Sharpen(1024, pixels.length / 1024, pixels);
        compare("Five kernels on copies: in a scope, plain", scoped::inScope,
            () -> plain.inSteps(Parallel::forEach));
        check(Arrays.equals(scoped.inScope(), plain.inSteps(Parallel::forEach)), "the picture");
    }

    void async() {
        for (int count : new int[] {256, size / 8}) {
            Runnable work = () -> Parallel.forEach(count, i -> out[i] = heavy(in[i]));
            compare("Arithmetic on " + count + ": async, plain", () -> Parallel.async(work).join(),
                    work);
        }
        check(out[99] == heavy(in[99]), "the asynchronous call");
    }

    /** The cap is read as a lambda is translated, so each of the two has its own. */
    void streaming() {
        best.setSharedMemory(false);
        for (int count : new int[] {size / 4, size / 2, size}) {
            float[] from = Arrays.copyOf(in, count);
            float[] to = new float[count];
            Runnable free = () -> Parallel.forEach(count, i -> out[i] = 2 * from[i]);
            Runnable capped = () -> Parallel.forEach(count, i -> to[i] = 2 * from[i]);
            free.run();
            System.setProperty("bc2cl.deviceMemory", "" + 2L * Float.BYTES * size / 10);
            compare(10.0 * count / size + " times the cap: capped, uncapped", capped, free);
            check(Arrays.equals(to, Arrays.copyOf(out, count)), "the capped call");
        }
    }

    void devices() {
        List<OpenCLDevice> all = OpenCLDevice.listDevices(null);
        Device[] others = all.stream().skip(1).toArray(Device[]::new);
        Runnable[] works = {() -> Parallel.forEach(size / 8, i -> out[i] = heavy(in[i])),
            () -> Parallel.forEach(size, i -> out[i] = 2 * in[i])};
        for (Runnable work : works) {
            Runnable[] calls = new Runnable[all.size() + 1];
            Arrays.setAll(calls, at -> () -> {
                try (Scope scope = at > 0 ? Scope.on(all.get(at - 1))
                        : Scope.on(all.get(0), others)) {
                    work.run();
                }
            });
            // Not in turn, since a slow device would leave the others too few calls to learn from.
            double[] times = Arrays.stream(calls)
                    .mapToDouble(call -> warmMedians(ROUNDS, call)[0]).toArray();
            String name = work == works[0] ? "Arithmetic: all, " : "Doubling: all, ";
            for (int at = 0; at < all.size(); at++) {
                report(name + all.get(at).getShortDescription(), times[0], times[at + 1]);
            }
        }
        check(out[size - 1] == 2 * in[size - 1], "the shared call");
    }

    private static void compare(String what, Runnable first, Runnable second) {
        double[] times = warmMedians(ROUNDS, awaited(first), awaited(second));
        report(what, times[0], times[1]);
    }

    private static void report(String what, double first, double second) {
        printLine("%-48s %9.3f ms %9.3f ms %6.2f", what, first, second, first / second);
    }
}
