package engine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.internal.support.CallFailedException;
import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Each kind of parameter reaches the device, and each write reaches the same Java object. */
@SuppressWarnings("lossy-conversions")
class TransferTest {
    static final class Sample {
        boolean flag;
        byte tiny;
        char letter;
        short small;
        int whole;
        long wide;
        float single;
        double precise;

        void advance(int i) {
            flag = !flag;
            tiny -= i;
            letter += 40_000;
            small -= i;
            whole += i % 3;
            wide -= (long) i << 33;
            single = -single;
            precise += 0.1;
        }

        List<Object> members() {
            return List.of(flag, tiny, letter, small, whole, wide, single, precise);
        }
    }

    static final class Advance extends Kernel {
        Sample[] samples;

        @Override
        public void run() {
            samples[getGlobalId()].advance(getGlobalId());
        }
    }

    @Test
    void columnsOfEveryTypeTravelBothWaysAtAnySize() throws Exception {
        Advance kernel = new Advance();
        for (int count : new int[] {5, 70_000}) {
            Sample[] expected = new Sample[count];
            kernel.samples = new Sample[count];
            Arrays.setAll(expected, i -> new Sample());
            Arrays.setAll(kernel.samples, i -> new Sample());
            for (boolean shared : new boolean[] {false, true, false}) {
                new Runner(kernel, shared).run(count);
                for (int i = 0; i < count; i++) {
                    expected[i].advance(i);
                    assertEquals(expected[i].members(), kernel.samples[i].members());
                    expected[i].whole = ++kernel.samples[i].whole;
                }
            }
        }
    }

    static final class Double2d extends Kernel {
        int[][] rows;
        int first;

        @Override
        public void run() {
            int[] row = rows[first + getGlobalId()];
            for (int k = 0; row != null && k < row.length; k++) {
                row[k] = 2 * row[k] + 1;
            }
        }
    }

    @Test
    void rowsMayBeJaggedEmptyMissingOrReplaced() throws Exception {
        Double2d kernel = new Double2d();
        Runner runner = new Runner(kernel);
        kernel.rows = new int[][] {{1, 2}, {}, null, {3}};
        runner.run(4);
        assertArrayEquals(new int[][] {{3, 5}, {}, null, {7}}, kernel.rows);
        kernel.rows[2] = new int[] {10, 20, 30};
        kernel.rows[0][1] = 0;
        runner.run(4);
        assertArrayEquals(new int[][] {{7, 1}, {}, {21, 41, 61}, {15}}, kernel.rows);
    }

    @Test
    void kernelsOnDifferentRowsOfOneMatrixKeepEachOthersResults() throws Exception {
        int[][] rows = new int[2048][512];
        List.of(0, 1024).parallelStream().forEach(first -> {
            Double2d kernel = new Double2d();
            kernel.rows = rows;
            kernel.first = first;
            for (int round = 0; round < 20; round++) {
                try {
                    new Runner(kernel).run(1024);
                } catch (Exception failure) {
                    throw new AssertionError(failure);
                }
            }
        });
        assertEquals(0, Arrays.stream(rows).flatMapToInt(Arrays::stream)
                .filter(value -> value != (1 << 20) - 1).count());
    }

    static final class Link {
        Link next;
        int value;
    }

    static int total;
    static Link chosen;

    @Test
    void writtenReferencesAndStaticsReachTheHost() throws Exception {
        Link[] links = {new Link(), new Link(), new Link()};
        Link[] before = links.clone();
        Link counter = new Link();
        AtomicInteger hits = new AtomicInteger(5);
        total = 7;
        new Runner(new Kernel() {
            @Override
            public void run() {
                links[0].next = links[2];
                chosen = links[1];
                links[1] = null;
                counter.value = total++;
                atomicInc(hits);
            }
        }).run(1);
        assertSame(before[2], before[0].next);
        assertSame(before[1], chosen);
        assertNull(links[1]);
        assertEquals(List.of(7, 8, 6), List.of(counter.value, total, hits.get()));
    }

    record Point(int x, double y) {}

    record Segment(Point from, Point to, Long length) {}

    @Test
    void madeObjectsAreBuiltWithTheObjectsInsideThem() throws Exception {
        Point origin = new Point(-1, -1);
        Segment[] segments = new Segment[3];
        Runner runner = new Runner(new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                segments[i] = new Segment(origin, i == 1 ? null : new Point(i, i / 4.0), 3L * i);
            }
        });
        for (int round = 0; round < 2; round++) {
            runner.run(3);
            assertEquals(new Segment(origin, null, 3L), segments[1]);
            assertEquals(new Segment(origin, new Point(2, 0.5), 6L), segments[2]);
            assertSame(origin, segments[0].from());
            assertSame(Long.valueOf(6), segments[2].length());
        }
    }

    @Test
    void aFaultBringsItsExceptionAndTheResultsSoFar() {
        Link link = new Link();
        int line = new Throwable().getStackTrace()[0].getLineNumber() + 6;
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                if (getGlobalId() == 2) {
                    link.value = 9;
                    link.value /= getPassId();
                }
            }
        };
        CallFailedException fault = new Runner(kernel).fault(4);
        assertEquals("/ by zero",
                assertInstanceOf(ArithmeticException.class, fault.getCause()).getMessage());
        StackTraceElement frame = fault.getCause().getStackTrace()[0];
        assertEquals(List.of(kernel.getClass().getName(), "run", "TransferTest.java", line),
                List.of(frame.getClassName(), frame.getMethodName(), frame.getFileName(),
                        frame.getLineNumber()));
        assertTrue(fault.getMessage().contains("failed at [2] in pass 0"), fault.getMessage());
        assertEquals(9, link.value);
    }
}
