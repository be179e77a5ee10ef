import bc2cl.Parallel;
import bc2cl.spark.Batches;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Finds the interest rate of each loan in a Dataset. docs/spark.md shows how to submit it. */
public final class LoanRates {
    private LoanRates() {
    }

    /** The monthly rate at which the payments just clear the debt, by bisection. */
    static double rate(double amount, double payment, int months) {
        double low = 0;
        double high = 1;
        for (int round = 0; round < 40; round++) {
            double rate = (low + high) / 2;
            double debt = amount;
            for (int month = 0; month < months; month++) {
                debt += debt * rate - payment;
            }
            if (debt > 0) {
                high = rate;
            } else {
                low = rate;
            }
        }
        return low;
    }

    /** One row, as plain Spark would do it. */
    static double rateOf(Row loan) {
        return rate(loan.getDouble(0), loan.getDouble(1), loan.getInt(2));
    }

    /** One batch: rows become arrays, and a kernel does the rest. */
    static Iterator<Double> ratesOf(List<Row> loans) {
        double[] amounts = loans.stream().mapToDouble(loan -> loan.getDouble(0)).toArray();
        double[] payments = loans.stream().mapToDouble(loan -> loan.getDouble(1)).toArray();
        int[] months = loans.stream().mapToInt(loan -> loan.getInt(2)).toArray();
        double[] rates = new double[loans.size()];
        Parallel.forEach(rates.length, i -> rates[i] = rate(amounts[i], payments[i], months[i]));
        return Arrays.stream(rates).iterator();
    }

    public static void main(String[] arguments) throws IOException {
        try (SparkSession spark = SparkSession.builder().appName("LoanRates").getOrCreate()) {
            Dataset<Row> loans = spark.range(20_000).selectExpr("double(10000 + id) as amount",
                    "double(1500 + id % 100) as payment", "int(24 + id % 4 * 12) as months");

            Dataset<Double> rates =
                    loans.mapPartitions(Batches.of(16_384, LoanRates::ratesOf), Encoders.DOUBLE());

            Dataset<Double> expected =
                    loans.map((MapFunction<Row, Double>) LoanRates::rateOf, Encoders.DOUBLE());
            List<Double> found = rates.collectAsList();
            System.out.println("The first of " + found.size() + " rates is " + found.get(0));
            if (!found.equals(expected.collectAsList())) {
                throw new IllegalStateException("The results DIFFER");
            }
            System.out.println("The results are equal, bit for bit");
        }
    }
}
