// bench/run spark [SPARK-SUBMIT OPTION]...
// The job of examples/spark through a kernel and in plain Spark, from $SPARK_HOME
// Without options it runs in one JVM, on all cores and on loopback. Tuning is off, since its
// builds would outlast jobs as short as these.
// JVM options: -Dbc2cl.tune=false
import static common.Harness.check;
import static common.Harness.printLine;
import static common.Harness.sortedTimes;
import static common.Harness.timer;

import bc2cl.spark.Batches;
import java.io.IOException;
import java.util.function.DoubleSupplier;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times {@link LoanRates} as a map over rows and as a kernel over batches, for several amounts of
 * work in a row and sizes of batch. A time is that of a whole job, and the best of a few.
 */
public final class SparkSpeedUp {
    private static final int RUNS = 3;
    private static final int BATCH = 16_384;

    public static void main(String[] arguments) throws IOException {
        try (SparkSession spark = SparkSession.builder().appName("Speed-up").getOrCreate()) {
            System.out.println("| Months | Rows | Batch | Plain Spark | Kernel | Speed-up |");
            System.out.println("|---:|---:|---:|---:|---:|---:|");
            compare(spark, 360, 1 << 16, BATCH);
            compare(spark, 12, 1 << 20, BATCH, 256);
            compare(spark, 1, 1 << 21, BATCH);
            compare(spark, 0, 1 << 22, BATCH);
        }
    }

    private static void compare(SparkSession spark, int months, int rows, int... batches) {
        Dataset<Row> loans = spark.range(rows).selectExpr("double(10000 + id / 4096)",
                "double(11000 + id % 997) / " + Math.max(months, 1), "int(" + months + ")");
        Dataset<Double> plain =
                loans.map((MapFunction<Row, Double>) LoanRates::rateOf, Encoders.DOUBLE());
        long[] expected = new long[1];
        DoubleSupplier[] timers = new DoubleSupplier[1 + batches.length];
        timers[0] = timer(() -> expected[0] = checksum(plain));
        for (int at = 0; at < batches.length; at++) {
            Dataset<Double> rates = loans.mapPartitions(
                    Batches.of(batches[at], LoanRates::ratesOf), Encoders.DOUBLE());
            timers[1 + at] = timer(() -> check(checksum(rates) == expected[0], "the rates"));
        }
        double[][] millis = sortedTimes(RUNS, timers);
        for (int at = 0; at < batches.length; at++) {
            printLine("| %d | %,d | %,d | %.2f s | %.2f s | %.1f |", months, rows, batches[at],
                    millis[0][0] / 1e3, millis[1 + at][0] / 1e3, millis[0][0] / millis[1 + at][0]);
        }
    }

    /** Runs the job. */
    private static long checksum(Dataset<Double> rates) {
        return rates.selectExpr("bit_xor(xxhash64(value))").first().getLong(0);
    }
}
