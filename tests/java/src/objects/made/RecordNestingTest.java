package objects.made;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Records hold other records, run their compact constructors, and compare by value with equals. */
class RecordNestingTest {
    record Point(int x, int y) {}

    record Span(Point from, Point to) {
        Span {
            if (from.x() > to.x()) {
                Point spare = from;
                from = to;
                to = spare;
            }
        }

        int rise() {
            return to.y() - from.y();
        }
    }

    static int measure(int n) {
        Span span = new Span(new Point(n % 4, n % 3), new Point(2, 1));
        return span.from().equals(span.to()) ? 1000 : 10 * span.rise() + span.from().x();
    }

    @Test
    void recordNesting() {
        int[] out = new int[24];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = measure(getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(measure(i), out[i], "out " + i);
        }
    }
}
