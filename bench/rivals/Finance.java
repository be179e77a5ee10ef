package rivals;

import static common.Data.doubles;
import static common.Data.onCores;
import static common.Data.sample;

import bc2cl.Scope;
import java.util.Arrays;

/** Loops from finance, all in doubles. */
final class Finance {
    private static final double RATE = 0.02;
    private static final double VOLATILITY = 0.3;

    private Finance() {
    }

    static double blackScholes(Way way) {
        int n = way.size(20_000_003, 500_009);
        double[] spots = between(50, 150, n), strikes = between(50, 150, n);
        double[] years = between(0.25, 5, n), prices = new double[n];
        double millis = way.time(Scope.keep(spots, strikes, years, prices),
            () -> way.forEach(n, i -> prices[i] = callPrice(spots[i], strikes[i], years[i])));
        sample(n, 1e-12, i -> callPrice(spots[i], strikes[i], years[i]), i -> prices[i]);
        return millis;
    }

    private static double[] between(double least, double most, int n) {
        double[] values = doubles(n);
        Arrays.parallelSetAll(values, i -> least + (most - least) * values[i]);
        return values;
    }

    private static double callPrice(double spot, double strike, double years) {
        double spread = VOLATILITY * Math.sqrt(years);
        double d1 = (Math.log(spot / strike) + RATE * years) / spread + spread / 2;
        return spot * normalBelow(d1) - strike * Math.exp(-RATE * years) * normalBelow(d1 - spread);
    }

    /** The normal distribution function, by formula 26.2.17 of Abramowitz and Stegun. */
    private static double normalBelow(double x) {
        double t = 1 / (1 + 0.2316419 * Math.abs(x));
        double tail = 0.3989422804014327 * Math.exp(-x * x / 2) * t * (0.319381530
                + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
        return x > 0 ? 1 - tail : tail;
    }

    /** The exponential moving average of each series, on every day. */
    static double movingAverage(Way way) {
        int count = way.size(20_011, 1009), days = 2503;
        double[] prices = doubles(count * days), averages = new double[prices.length];
        double millis = way.time(Scope.keep(prices, averages),
            () -> way.forEach(count, series -> smooth(prices, averages, series * days, days)));
        double[] expected = new double[prices.length];
        onCores(count, series -> smooth(prices, expected, series * days, days)).run();
        sample(prices.length, 0, i -> expected[i], i -> averages[i]);
        return millis;
    }

    private static void smooth(double[] prices, double[] averages, int start, int days) {
        double average = 0;
        for (int day = 0; day < days; day++) {
            average += 0.1 * (prices[start + day] - average);
            averages[start + day] = average;
        }
    }

    /** The covariance of each pair of assets, from their returns and the means of those. */
    static double covariance(Way way) {
        int assets = way.size(2003, 301), days = way.size(2503, 757);
        double[][] returns = new double[assets][], matrix = new double[assets][assets];
        Arrays.parallelSetAll(returns, asset -> doubles(days));
        double[] means = new double[assets];
        Arrays.parallelSetAll(means, asset -> Arrays.stream(returns[asset]).sum() / days);
        double millis = way.time(Scope.keep(returns, means, matrix),
            () -> way.forEach(assets, assets,
                (row, column) -> matrix[row][column] = ofPair(returns, means, row, column)));
        sample(assets * assets, 0, i -> ofPair(returns, means, i / assets, i % assets),
            i -> matrix[i / assets][i % assets]);
        return millis;
    }

    private static double ofPair(double[][] returns, double[] means, int first, int second) {
        int days = returns[first].length;
        double sum = 0;
        for (int day = 0; day < days; day++) {
            sum += (returns[first][day] - means[first]) * (returns[second][day] - means[second]);
        }
        return sum / (days - 1);
    }
}
