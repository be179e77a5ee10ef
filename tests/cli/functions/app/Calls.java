package app;

import bc2cl.Parallel;
import bc2cl.Scope;

/** Each kind of call. Every function here translates. */
class Calls {
    private record Pair(int count, double total) {}

    private final int[] numbers = new int[100];

    private boolean isOdd(int i) {
        return numbers[i] % 2 == 1;
    }

    void loops(float[] prices) {
        Parallel.forEach(100, i -> prices[i] *= 1.25f);
        Parallel.forEach(10, 10, (x, y) -> {
            numbers[10 * y + x] = 7002;
        });
        try (Scope scope = Scope.keep(numbers)) {
            Parallel.async(() -> Parallel.forEach(4, 5, 5, (x, y, z) -> numbers[x + y + z] = 7003));
        }
    }

    synchronized void reductions(int[] ints, long[] longs, float[] floats, double[] doubles) {
        Parallel.count(100, this::isOdd);
        Parallel.ints(100, i -> ints[i]).reduce(0, Math::max);
        Parallel.longs(100, i -> longs[i]).scan(0, Long::sum, longs);
        Parallel.floats(100, i -> floats[i]).reduce(1, (a, b) -> a * b);
        Parallel.doubles(100, i -> doubles[i]).reduce(0, Double::sum);
        Parallel.doubles(100, Math::sqrt)
                .sumByKey(i -> i % 7, doubles);
        Parallel.filter(100, i -> ints[i] > 0,
            (i, place) -> numbers[place] += i);
        Parallel.reduce(100, i -> new Pair(1, doubles[i]), new Pair(0, 0),
            (a, b) -> new Pair(a.count + b.count, a.total + b.total));
    }
}
