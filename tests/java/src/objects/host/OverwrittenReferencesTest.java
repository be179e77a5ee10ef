package objects.host;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static support.KernelAssertions.assertOnDevice;

import bc2cl.Scope;
import com.aparapi.Kernel;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** Stores over references that the kernel never reads, in numbers that take several threads. */
class OverwrittenReferencesTest {
    private static final int COUNT = 60_000;

    record Point(int x, double y) {}

    static final class Holder {
        Object held;
    }

    static final class Mapper extends Kernel {
        Point[] in = new Point[COUNT];
        Object[] out = new Object[COUNT];

        @Override
        public void run() {
            map(getGlobalId(), in, out);
        }

        static void map(int i, Point[] in, Object[] out) {
            if (i % 4 == 0) {
                out[i] = new Point(in[i].x + 1, -in[i].y);
            } else if (i % 4 == 1) {
                out[i] = null;
            } else if (i % 4 == 2) {
                out[i] = in[i];
            }
        }

        void check() {
            Object[] expected = out.clone();
            for (int i = 0; i < COUNT; i++) {
                map(i, in, expected);
            }
            execute(COUNT);
            assertOnDevice(this);
            assertArrayEquals(expected, out);
            assertSame(expected[2], out[2]);
            assertSame(expected[3], out[3]);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void nullsArriveAndOtherElementsStay(Place place) {
        Mapper mapper = new Mapper();
        Arrays.setAll(mapper.in, i -> new Point(i, i / 8.0));
        place.run(mapper::check);
        Arrays.setAll(mapper.out, i -> i % 3 == 0 ? new StringBuilder() : mapper.in[COUNT - 1 - i]);
        place.run(mapper::check);
        place.run(() -> {
            try (Scope scope = Scope.keep(mapper.in, mapper.out)) {
                mapper.check();
                Arrays.fill(mapper.out, "old");
                scope.put(mapper.out);
                mapper.check();
            }
        });

        Arrays.fill(mapper.in, 0, COUNT / 2, mapper.in[0]);
        place.run(mapper::check);

        mapper.setExplicit(true);
        mapper.put(mapper.in).put(mapper.out);
        Arrays.fill(mapper.out, "old");
        place.run(mapper::check);

        mapper.setExplicit(false);
        mapper.out = mapper.in;
        place.run(mapper::check);
    }

    @Test
    void rowsAndFieldsShareEachNewObject() {
        Point[][] rows = new Point[COUNT][];
        Arrays.setAll(rows, i -> new Point[i % 3]);
        Holder[] holders = new Holder[COUNT];
        Arrays.setAll(holders, i -> new Holder());
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                Point point = new Point(i, 0.5);
                for (int column = 0; column < rows[i].length; column++) {
                    rows[i][column] = point;
                }
                holders[COUNT - 1 - i].held = point;
            }
        };
        for (int call = 0; call < 2; call++) {
            kernel.execute(COUNT);
            assertOnDevice(kernel);
            for (int i = 0; i < COUNT; i++) {
                Object held = holders[COUNT - 1 - i].held;
                assertEquals(new Point(i, 0.5), held);
                for (Point point : rows[i]) {
                    assertSame(held, point);
                }
            }
        }
    }
}
