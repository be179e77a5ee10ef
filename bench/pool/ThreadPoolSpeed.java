// bench/run pool [OTHER_CLASS_PATH]
// The thread pool beside a parallel stream, and beside another com.aparapi's pool
package pool;

import static common.Harness.printLine;
import static common.Processes.JAR;
import static common.Processes.java;
import static common.Processes.output;

import java.io.IOException;

/** Runs each kernel in a JVM of its own. */
public final class ThreadPoolSpeed {
    public static void main(String[] arguments) throws IOException {
        printLine("%-12s %10s %10s %7s", "no barriers", "pool ms", "stream ms", "ratio");
        for (String name : new String[] {"add", "mandelbrot", "matmul", "blur"}) {
            System.out.println(output(java(JAR, LoopsWithoutBarriers.class, name)));
        }
        printLine("%n%-12s %10s %10s %7s", "barriers", "pool ms", "other ms", "ratio");
        for (String size : new String[] {"4", "32", "256"}) {
            double ours = sumMillis(JAR, size);
            if (arguments.length == 0 || arguments[0].isEmpty()) {
                printLine("sum of %-5s %10.2f", size, ours);
            } else {
                double other = sumMillis(arguments[0], size);
                printLine("sum of %-5s %10.2f %10.2f %7.2f", size, ours, other, ours / other);
            }
        }
    }

    private static double sumMillis(String library, String groupSize) throws IOException {
        String lines = output(java(library, SumsWithBarriers.class, groupSize));
        return Double.parseDouble(lines.substring(lines.lastIndexOf('\n') + 1));
    }
}
