import bc2cl.spark.Batches;
import java.io.IOException;
import java.util.Locale;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times {@link LoanRates} as a map over rows and as a kernel over batches, for several amounts of
 * work in a row and sizes of batch. A time is that of a whole job, and the best of a few.
 */
public final class Compare {
    private static final int RUNS = 3;
    private static final int BATCH = 16_384;

    /** A job whose results are folded into a checksum. */
    private static final class Job {
        private final Dataset<Double> rates;
        private long bestNanos = Long.MAX_VALUE;

        Job(Dataset<Double> rates) {
            this.rates = rates;
        }

        long run() {
            long start = System.nanoTime();
            long checksum = rates.selectExpr("bit_xor(xxhash64(value))").first().getLong(0);
            bestNanos = Math.min(bestNanos, System.nanoTime() - start);
            return checksum;
        }
    }

    private Compare() {
    }

    public static void main(String[] arguments) throws IOException {
        try (SparkSession spark = SparkSession.builder().appName("Compare").getOrCreate()) {
            System.out.println("| Months | Rows | Batch | Plain Spark | Kernel | Speed-up |");
            System.out.println("|---:|---:|---:|---:|---:|---:|");
            compare(spark, 360, 1 << 16, BATCH);
            compare(spark, 12, 1 << 20, BATCH, 256);
            compare(spark, 1, 1 << 21, BATCH);
            compare(spark, 0, 1 << 22, BATCH);
        }
    }

    /** The jobs take turns, so that a busy moment of the machine does not fall on one alone. */
    private static void compare(SparkSession spark, int months, int rows, int... batches) {
        Dataset<Row> loans = spark.range(rows).selectExpr("double(10000 + id / 4096)",
                "double(11000 + id % 997) / " + Math.max(months, 1), "int(" + months + ")");
        Job plain =
                new Job(loans.map((MapFunction<Row, Double>) LoanRates::rateOf, Encoders.DOUBLE()));
        Job[] kernels = new Job[batches.length];
        for (int at = 0; at < batches.length; at++) {
            kernels[at] = new Job(loans.mapPartitions(Batches.of(batches[at], LoanRates::ratesOf),
                    Encoders.DOUBLE()));
        }
        for (int run = 0; run < RUNS; run++) {
            long expected = plain.run();
            for (Job kernel : kernels) {
                if (kernel.run() != expected) {
                    throw new IllegalStateException("The results differ");
                }
            }
        }
        for (int at = 0; at < batches.length; at++) {
            System.out.printf(Locale.ROOT, "| %d | %,d | %,d | %.2f s | %.2f s | %.1f |%n", months,
                    rows, batches[at], plain.bestNanos / 1e9, kernels[at].bestNanos / 1e9,
                    (double) plain.bestNanos / kernels[at].bestNanos);
        }
    }
}
