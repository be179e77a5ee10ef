package objects.made;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** The host gets as many objects as the kernel made, wherever it stored them. */
class StoredIdentityTest {
    record Point(int x) {
    }

    record Line(Point from, Point to) {
    }

    static final class Counter {
        int count;

        Counter(int count) {
            this.count = count;
        }
    }

    private static int distinct(Object... objects) {
        Set<Object> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(Arrays.asList(objects));
        return set.size();
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void oneObjectInTwoArrays(Place place) {
        int count = 100_000;
        Counter[] forward = new Counter[count];
        Counter[] backward = new Counter[count];
        place.run(() -> Parallel.forEach(count,
            i -> forward[i] = backward[count - 1 - i] = new Counter(7)));
        for (int i = 0; i < count; i++) {
            assertSame(forward[i], backward[count - 1 - i]);
        }
        assertEquals(count, distinct((Object[]) forward));
        assertEquals(7, forward[5].count);
    }

    @Test
    void equalObjectsWithinOthers() {
        Line[] lines = new Line[2 * 6];
        Place.SHARED.run(() -> Parallel.forEach(3, 2, (x, y) -> {
            Point shared = new Point(1);
            lines[2 * (3 * y + x)] = new Line(shared, shared);
            lines[2 * (3 * y + x) + 1] = new Line(shared, new Point(1));
        }));
        for (int i = 0; i < lines.length; i += 2) {
            assertSame(lines[i].from(), lines[i].to());
            assertSame(lines[i].from(), lines[i + 1].from());
            assertNotSame(lines[i + 1].from(), lines[i + 1].to());
        }
        assertEquals(lines.length, distinct(Arrays.stream(lines).map(Line::to).toArray()));
    }

    @Test
    void objectsOfEarlierPasses() {
        Point[] points = new Point[3 * 4];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int at = 4 * getPassId() + getGlobalId();
                points[at] = getPassId() < 2 ? new Point(0) : points[at - 4];
            }
        };
        kernel.execute(Range.create(4), 3);
        assertTrue(kernel.isRunningCL());
        assertSame(points[5], points[9]);
        assertEquals(8, distinct((Object[]) points));
    }
}
