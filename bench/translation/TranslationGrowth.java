// bench/run translation
// How the translator's time, memory and output grow with the kernel
// It builds and runs measure.c, so it needs the build folder BUILD as well as a jar.
package translation;

import static common.Harness.printLine;
import static common.Processes.output;

import common.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Each family of generated kernels doubles in size, so linear growth is a ratio of about 2. */
public final class TranslationGrowth {
    private static final String BUILD = System.getenv("BUILD");
    private static final String WORK = System.getenv("WORK");

    public static void main(String[] arguments) throws IOException {
        output(new ProcessBuilder("meson", "compile", "-C", BUILD, "bc2cl.jar", "measure"));
        printLine("%-16s %5s %9s %9s %6s %8s %10s", "kernel", "size", "class KB", "time ms",
                "ratio", "peak MB", "output KB");
        family("matrix_product", n -> """
                float[] a, b, c; int n;
                public void run() {
                    int row = getGlobalId(1), column = getGlobalId(0);
                    float sum = 0;
                    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
                    c[row * n + column] = sum;
                }""", 1);
        // The largest of each of these three is a method of just under 64 KB.
        family("arithmetic", n -> run(n, "x = x * 31 + (y ^ @); y += x >>> 3;"),
                475, 950, 1900, 3800);
        family("branches", n -> run(n, "if (x > @) x ^= in[i + @]; else y += x;"),
                300, 600, 1200, 2400);
        family("loops", n -> run(n, "for (int k = 0; k < y; k++) x += in[k] ^ @;"),
                280, 560, 1120, 2240);
        family("helpers", n -> repeat(n,
                "int helper@(int x, int i) { return x > @ ? x * 31 + in[i + @] : x ^ @; }")
                + run(n, "x = helper@(x, i);"), 125, 250, 500);
        family("call_tree", n -> repeat(n - 1,
                "int level@(int[] a, int x) { return level#(a, x + @) ^ level#(a, x * 3); }")
                + "int level" + n + "(int[] a, int x) { return a[x & 7]; }"
                + "public void run() { out[getGlobalId()] = level1(in, getGlobalId()); }",
                8, 15, 30);
    }

    /** Copies of the code, in which @ stands for the copy's number, from 1, and # for the next. */
    private static String repeat(int count, String code) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> code.replace("@", "" + n).replace("#", "" + (n + 1)))
                .collect(Collectors.joining("\n"));
    }

    private static String run(int count, String statement) {
        return "public void run() { int i = getGlobalId(), x = in[i], y = i;"
                + repeat(count, statement) + "out[i] = x + y; }";
    }

    private static void family(String name, IntFunction<String> members, int... sizes)
            throws IOException {
        Path source = Files.write(Path.of(WORK, name + ".java"), IntStream.of(sizes)
                .mapToObj(size -> "class " + name + "_" + size + " extends com.aparapi.Kernel {"
                        + "int[] in, out;" + members.apply(size) + "}").toList());
        output(new ProcessBuilder(Processes.JDK_BIN + "javac", "-g:none", "-cp", Processes.JAR,
                source.toString()));
        double previous = 0;
        for (int size : sizes) {
            Path kernel = Path.of(WORK, name + "_" + size + ".class");
            // A direct child of the JVM would inherit its peak memory, so `timeout` comes between.
            String[] figures = output(new ProcessBuilder("timeout", "300",
                    BUILD + "/bench/translation/measure", kernel.toString())).split(" ");
            double millis = Double.valueOf(figures[0]);
            printLine("%-16s %5d %9.1f %9.2f %6s %8.1f %10.1f", name, size,
                    Files.size(kernel) / 1024.0, millis,
                    previous > 0 ? String.format(Locale.ROOT, "%.1f", millis / previous) : "",
                    Double.valueOf(figures[1]) / 1024, Double.valueOf(figures[2]) / 1024);
            previous = millis;
        }
    }
}
