package calls;

import static calls.Samples.around;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import bc2cl.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** {@code Parallel.reduce} of the program's own objects. */
class RecordReductionTest {
    /** One level, two, three, and longer shares. */
    private static final int[] COUNTS = around(1, 128, 16_384, 1 << 21);

    /** The map x -> factor x + offset. Composing these does not commute. */
    private record Affine(int factor, int offset) {
        static final Affine IDENTITY = new Affine(1, 0);

        Affine then(Affine next) {
            return new Affine(next.factor * factor, next.factor * offset + next.offset);
        }
    }

    private record Moments(long count, double mean, double squares) {
        Moments merge(Moments other) {
            long total = count + other.count;
            double step = other.mean - mean;
            return new Moments(total, mean + step * other.count / total,
                    squares + other.squares + step * step * count * other.count / total);
        }
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void inOrder(Place place) {
        place.run(() -> {
            for (int count : COUNTS) {
                int[] a = Samples.ints(count, -1);
                assertEquals(IntStream.range(0, count).mapToObj(i -> new Affine(a[i] | 1, i))
                                .reduce(Affine.IDENTITY, Affine::then),
                        Parallel.reduce(count, i -> new Affine(a[i] | 1, i), Affine.IDENTITY,
                                Affine::then));
            }
        });
    }

    @Test
    void realsHaveTheSameBitsEverywhere() {
        double[] a = Samples.addends(50_000);
        List<Moments> results = new ArrayList<>();
        for (Place place : Place.values()) {
            place.run(() -> results.add(Parallel.reduce(a.length, i -> new Moments(1, a[i], 0),
                    new Moments(0, 0, 0), Moments::merge)));
        }
        double mean = Arrays.stream(a).average().getAsDouble();
        double squares = Arrays.stream(a).map(x -> (x - mean) * (x - mean)).sum();
        assertEquals(1, results.stream().distinct().count());
        assertEquals(squares, results.get(0).squares, 1e-12 * squares);
    }

    @OnCopiesAndPool
    void theHostsObjectsKeepTheirIdentity(Place place) {
        Affine[] maps = IntStream.range(0, 1000).mapToObj(i -> new Affine(i * 7 % 1000, i))
                .toArray(Affine[]::new);
        place.run(() -> assertSame(maps[857], Parallel.reduce(maps.length, i -> maps[i], maps[0],
            (a, b) -> b.factor > a.factor ? b : a)));
    }
}
