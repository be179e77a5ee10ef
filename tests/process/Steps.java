import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.opencl.OpenCL;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Takes each argument as a step, and says where it ran: "first" or "second" with a size for two
 * kernels, "source" with a size for hand-written OpenCL C, and anything else for a shell. A
 * signal ends the JVM only after the last step.
 */
public final class Steps {
    private static Squarer squarer;

    private Steps() {
    }

    /** The same kernel, by hand. */
    public interface Squarer extends OpenCL<Squarer> {
        @OpenCL.Kernel("{ int i = get_global_id(0); out[i] = i * i; }")
        Squarer square(Range range, @GlobalReadWrite("out") int[] out);
    }

    private static class First extends Kernel {
        int[] out;

        @Override
        public void run() {
            out[getGlobalId()] = getGlobalId() * getGlobalId();
        }
    }

    private static final class Second extends First {
        @Override
        public void run() {
            out[out.length - 1 - getGlobalId()] = square(out.length - 1 - getGlobalId());
        }

        private static int square(int number) {
            return number * number;
        }
    }

    public static void main(String[] steps) throws Exception {
        CompletableFuture<Void> done = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(done::join));
        try {
            for (String step : steps) {
                if (step.matches("(first|second|source) \\d+")) {
                    String[] words = step.split(" ");
                    System.out.println(step + ": " + run(words[0], Integer.parseInt(words[1])));
                } else if (new ProcessBuilder("/bin/bash", "-c", step).inheritIO().start()
                        .waitFor() != 0) {
                    throw new AssertionError("failed: " + step);
                }
            }
        } finally {
            done.complete(null);
        }
    }

    private static String run(String name, int size) {
        int[] out = new int[size];
        First kernel = name.equals("first") ? new First() : new Second();
        kernel.out = out;
        if (name.equals("source")) {
            try {
                squarer = squarer != null ? squarer
                        : OpenCLDevice.listDevices(null).get(0).bind(Squarer.class);
                squarer.square(Range.create(size, 1), out);
            } catch (RuntimeException refusal) {
                return refusal.getMessage();
            }
        } else {
            kernel.execute(size);
        }
        if (!IntStream.range(0, size).allMatch(i -> out[i] == i * i)) {
            throw new AssertionError("wrong results from " + name);
        }
        return name.equals("source") || kernel.isRunningCL() ? "on the device" : "in Java";
    }
}
