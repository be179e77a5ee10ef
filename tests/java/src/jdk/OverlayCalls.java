package jdk;

import static jdk.Loops.check;
import static jdk.Loops.require;

import bc2cl.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;

/** Compiles calls of some methods into kernels, and compares each outcome with the JVM's. */
public final class OverlayCalls {
    private static final int WEIGHT_OF_A_KERNEL = 24;
    private static final int ITEMS_FOR_A_CALL = 512;
    private static final long THREW = 0x7e57_0000_0000_7e50L;

    private OverlayCalls() {
    }

    /** Takes a file that lists the methods, and a folder that is on the class path. */
    public static void main(String[] arguments) throws Exception {
        List<List<OverlayCall>> kernels = new ArrayList<>();
        List<OverlayCall> last = null;
        int weight = 0;
        for (OverlayCall call : OverlayCall.of(Files.readAllLines(Paths.get(arguments[0])))) {
            weight += call.weight();
            if (last == null || weight > WEIGHT_OF_A_KERNEL) {
                last = new ArrayList<>();
                kernels.add(last);
                weight = call.weight();
            }
            last.add(call);
        }
        compile(kernels, Paths.get(arguments[1]));
        for (int i = 0; i < kernels.size(); i++) {
            List<OverlayCall> calls = kernels.get(i);
            Object function = Class.forName("Calls$Kernel" + i).getConstructor().newInstance();
            check("from " + calls.get(0), () -> compare(calls, (IntToLongFunction) function));
        }
        Loops.report();
    }

    private static void compile(List<List<OverlayCall>> kernels, Path folder) throws IOException {
        StringBuilder code = new StringBuilder("import static jdk.Samples.*; class Calls {\n")
                .append(OverlayCall.helpers());
        for (int kernel = 0; kernel < kernels.size(); kernel++) {
            code.append("public static class Kernel" + kernel
                    + " implements java.util.function.IntToLongFunction {\n"
                    + "public long applyAsLong(int item) { try { return call(item); }\n"
                    + "catch (java.io.IOException unknownCharset) { return 0; } }\n"
                    + "long call(int item) throws java.io.IOException { switch (item / "
                    + ITEMS_FOR_A_CALL + ") {\n");
            List<OverlayCall> calls = kernels.get(kernel);
            for (int i = 0; i < calls.size(); i++) {
                code.append("case " + i + ": {" + calls.get(i).source() + "}\n");
            }
            code.append("default: return 0; } } }\n");
        }
        Path source = Files.write(folder.resolve("Calls.java"), Collections.singleton(code + "}"));
        require(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-nowarn", "-proc:none",
                "" + source) == 0, "the calls do not compile");
    }

    private static long outcome(IntToLongFunction function, int item) {
        try {
            return function.applyAsLong(item);
        } catch (RuntimeException thrown) {
            return THREW + (thrown instanceof ArithmeticException ? 1
                    : thrown instanceof ArrayIndexOutOfBoundsException ? 2
                    : thrown instanceof IndexOutOfBoundsException ? 3
                    : thrown instanceof IllegalArgumentException ? 4
                    : thrown instanceof NullPointerException ? 5
                    : thrown instanceof UnsupportedOperationException ? 6 : 7);
        }
    }

    /** With {@code bc2cl.strict}, what throws is left out, since that may be an exit. */
    private static void compare(List<OverlayCall> calls, IntToLongFunction function) {
        int count = calls.size() * ITEMS_FOR_A_CALL;
        long[] expected = IntStream.range(0, count).mapToLong(i -> outcome(function, i)).toArray();
        long[] actual = expected.clone();
        boolean isStrict = Boolean.getBoolean("bc2cl.strict");
        int[] items = IntStream.range(0, count)
                .filter(i -> !isStrict || expected[i] >> 3 != THREW >> 3).toArray();
        Arrays.stream(items).forEach(item -> actual[item] = ~expected[item]);
        Parallel.forEach(items.length, i -> actual[items[i]] = outcome(function, items[i]));
        for (int i = 0; i < calls.size(); i++) {
            int first = i * ITEMS_FOR_A_CALL;
            check("" + calls.get(i), () -> {
                boolean anyEnds = false;
                for (int item = first; item < first + ITEMS_FOR_A_CALL; item++) {
                    anyEnds |= expected[item] >> 3 != THREW >> 3;
                    require(expected[item] == actual[item], String.format("item %d: %x for %x",
                            item, actual[item], expected[item]));
                }
                require(anyEnds, "every sample throws");
            });
        }
    }
}
