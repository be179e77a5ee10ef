package jdk;

import java.util.function.DoubleUnaryOperator;

/** Brent's method (1973): interpolation while that converges quickly, and otherwise bisection. */
final class Brent {
    private static final int MOST_STEPS = 200;

    private Brent() {
    }

    /** The function must change its sign between the two ends. */
    static double root(DoubleUnaryOperator function, double low, double high, double tolerance) {
        Point previous = Point.at(function, low);
        Point best = Point.at(function, high);
        if (previous.y * best.y > 0) {
            throw new IllegalArgumentException("no sign change from " + low + " to " + high);
        }
        Point opposite = previous;
        double step = high - low;
        double earlierStep = step;
        for (int count = 0; count < MOST_STEPS; count++) {
            if (Math.abs(opposite.y) < Math.abs(best.y)) {
                previous = best;
                best = opposite;
                opposite = previous;
            }
            double half = (opposite.x - best.x) / 2;
            if (Math.abs(half) <= tolerance || best.y == 0) {
                return best.x;
            }
            double guess = interpolate(previous, best, opposite);
            boolean converges = Math.abs(previous.y) > Math.abs(best.y) && guess / half >= 0
                    && guess / half < 1.5 && Math.abs(guess) < Math.abs(earlierStep) / 2
                    && Math.abs(earlierStep) >= tolerance;
            earlierStep = converges ? step : half;
            step = converges ? guess : half;
            previous = best;
            best = Point.at(function,
                    best.x + (Math.abs(step) > tolerance ? step : Math.copySign(tolerance, half)));
            if (best.y > 0 == opposite.y > 0) {
                opposite = previous;
                step = best.x - previous.x;
                earlierStep = step;
            }
        }
        throw new IllegalStateException("no root within " + MOST_STEPS + " steps");
    }

    /** The step from the best point to where x, as a polynomial in y through them, has y = 0. */
    private static double interpolate(Point previous, Point best, Point opposite) {
        double slope = (previous.x - best.x) / (previous.y - best.y);
        if (previous.x == opposite.x) {
            return -best.y * slope;
        }
        double otherSlope = (opposite.x - previous.x) / (opposite.y - previous.y);
        return -best.y * (slope - previous.y * (otherSlope - slope) / (opposite.y - best.y));
    }

    private record Point(double x, double y) {
        static Point at(DoubleUnaryOperator function, double x) {
            return new Point(x, function.applyAsDouble(x));
        }
    }
}
