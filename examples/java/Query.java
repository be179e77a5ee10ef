import bc2cl.Builtins;
import bc2cl.Parallel;
import bc2cl.Scope;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A query that filters, groups and sorts a table of sales, which stays on the device:
 *
 * <pre>
 * SELECT customer, SUM(cents) FROM sales WHERE day >= 270 AND cents >= 1000
 * GROUP BY customer ORDER BY SUM(cents) DESC, customer
 * </pre>
 *
 * <p>usage: scripts/demo Query [ROWS]
 */
public final class Query {
    private static final int ROWS_FOR_EACH_CUSTOMER = 100;
    private static final int SHOWN = 3;

    private final int[] day;
    private final int[] customer;
    private final int[] cents;
    /** The rows that pass the filter. */
    private final int[] chosen;
    private final int customers;

    /** The total of each customer, and the customers from the greatest total down. */
    static final class Answer {
        final long[] totals;
        final int[] ranking;

        Answer(int customers) {
            totals = new long[customers];
            ranking = new int[customers];
        }

        boolean isSameAs(Answer other) {
            return Arrays.equals(totals, other.totals) && Arrays.equals(ranking, other.ranking);
        }
    }

    Query(int rows) {
        customers = rows / ROWS_FOR_EACH_CUSTOMER + SHOWN;
        day = randomColumn(1, rows, 365);
        customer = randomColumn(2, rows, customers);
        cents = randomColumn(3, rows, 20_000);
        chosen = new int[rows];
    }

    private boolean isWanted(int row) {
        return day[row] >= 270 & cents[row] >= 1000;
    }

    @SuppressWarnings("try")
    void onDevice(Answer answer) {
        try (Scope scope = Scope.keep(answer.totals)) {
            int count = Parallel.filter(day.length, this::isWanted,
                (row, place) -> chosen[place] = row);
            Parallel.longs(count, i -> cents[chosen[i]])
                    .sumByKey(i -> customer[chosen[i]], answer.totals);
            Parallel.longs(customers, c -> -answer.totals[c]).argSort(answer.ranking);
        }
    }

    void inStreams(Answer answer) {
        Map<Integer, Long> totals = IntStream.range(0, day.length).parallel()
                .filter(this::isWanted).boxed().collect(Collectors.groupingBy(
                    row -> customer[row], Collectors.summingLong(row -> cents[row])));
        Arrays.parallelSetAll(answer.totals, c -> totals.getOrDefault(c, 0L));
        rankInJava(answer);
    }

    void inLoop(Answer answer) {
        Arrays.fill(answer.totals, 0);
        for (int row = 0; row < day.length; row++) {
            if (isWanted(row)) {
                answer.totals[customer[row]] += cents[row];
            }
        }
        rankInJava(answer);
    }

    private void rankInJava(Answer answer) {
        Integer[] ranking = IntStream.range(0, customers).boxed().toArray(Integer[]::new);
        Arrays.parallelSort(ranking, Comparator.comparingLong(c -> -answer.totals[c]));
        Arrays.setAll(answer.ranking, place -> ranking[place]);
    }

    private static int[] randomColumn(long seed, int rows, int bound) {
        return IntStream.range(0, rows).parallel()
                .map(row -> Builtins.randomBelow(seed, row, bound)).toArray();
    }

    @SuppressWarnings("try")
    public static void main(String[] arguments) {
        Query query = new Query(Race.size(arguments, 0, 10_000_000));
        Answer device = new Answer(query.customers);
        Answer streams = new Answer(query.customers);
        Answer loop = new Answer(query.customers);
        Race race;
        try (Scope table =
                Scope.keep(query.day, query.customer, query.cents).scratch(query.chosen)) {
            race = new Race(() -> query.onDevice(device));
        }
        race.against("all cores", () -> query.inStreams(streams))
                .against("one loop", () -> query.inLoop(loop))
                .check(device.isSameAs(streams) && device.isSameAs(loop));
        for (int best : Arrays.copyOf(device.ranking, SHOWN)) {
            System.out.println("Customer " + best + " spent " + device.totals[best] + " cents");
        }
    }
}
