package api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Range;
import com.aparapi.opencl.OpenCL;
import com.aparapi.opencl.OpenCLAdapter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Interfaces bound to OpenCL C. */
class BindTest extends ApiFixture {
    private static final String ADD = "kernel void apply(global int *data, int operand) {"
            + " data[get_global_id(0)] += operand; }";
    private static final String MULTIPLY = ADD.replace("+=", "*=");

    @OpenCL.Source(ADD)
    interface Annotated extends OpenCL<Annotated> {
        Annotated apply(Range range, @GlobalReadWrite("data") int[] data, @Arg("operand") int by);
    }

    @OpenCL.Resource("api/bound.cl")
    interface Stored extends OpenCL<Stored> {
        void apply(Range range, @GlobalReadWrite("data") int[] data, @Arg("operand") int by);
    }

    interface Bodies extends OpenCL<Bodies> {
        @Kernel("{ tile[get_local_id(0)] = in[get_global_id(0)] * weights[0];"
                + " barrier(CLK_LOCAL_MEM_FENCE);"
                + " out[get_global_id(0)] = tile[1 - get_local_id(0)] + shift; }")
        Bodies swap(Range range, @GlobalReadOnly("in") byte[] in, @Constant("weights") float[] by,
                @Local("tile") float[] tile, @GlobalWriteOnly("out") float[] out,
                @Arg("shift") long shift);

        @Kernel("out[get_global_id(1) * 2 + get_global_id(0)] = -1;")
        Bodies fill(Range range, @GlobalWriteOnly("out") float[] out);
    }

    interface Unnamed extends OpenCL<Unnamed> {
        Unnamed apply(Range range, @GlobalReadWrite("data") int[] data, int operand);
    }

    interface Rangeless extends OpenCL<Rangeless> {
        Rangeless apply(@GlobalReadWrite("data") int[] data);
    }

    interface Sourceless extends OpenCL<Sourceless> {
        Sourceless apply(Range range);
    }

    @Test
    void anArgumentComesBeforeTheAnnotation() {
        int[] data = {1, 2};
        Range range = Range.create(2);
        Annotated adding = device().bind(Annotated.class);
        assertSame(adding, adding.apply(range, data, 3));
        device().bind(Annotated.class, MULTIPLY).apply(range, data, 10);
        byte[] bytes = MULTIPLY.getBytes(StandardCharsets.UTF_8);
        device().bind(Annotated.class, new ByteArrayInputStream(bytes)).apply(range, data, 2);
        assertInts(data, 80, 100);
        assertTrue(adding.getProfileInfo().stream().anyMatch(c -> c.getLabel().equals("exec()")));
    }

    @Test
    void aResourceIsFoundOnTheClassPath() throws Exception {
        Path file = Path.of(Stored.class.getResource("BindTest.class").toURI())
                .resolveSibling("bound.cl");
        assertRefused(() -> device().bind(Stored.class), "api/bound.cl");
        Files.writeString(file, ADD);
        try {
            int[] data = {1, 2};
            device().bind(Stored.class).apply(Range.create(2), data, 5);
            assertInts(data, 6, 7);
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void headersAreWrittenForBodies() {
        float[] out = {0, 0, 0, 0, 9};
        Bodies bodies = device().bind(Bodies.class);
        bodies.swap(Range.create(4, 2), new byte[] {1, -2, 3, 4}, new float[] {0.5f},
                new float[2], out, 10);
        assertArrayEquals(new float[] {9, 10.5f, 12, 11.5f, 9}, out);
        bodies.fill(Range.create2D(2, 2), out);
        assertArrayEquals(new float[] {-1, -1, -1, -1, 9}, out);
    }

    @Test
    void misuseSaysWhatIsWrong() {
        assertRefused(() -> device().bind(Unnamed.class, ADD), "annotation on parameter 3");
        assertRefused(() -> device().bind(Rangeless.class, ADD), "Range first");
        assertRefused(() -> device().bind(Sourceless.class), "has no source");
        assertRefused(() -> device().bind(Annotated.class, "kernel void a() { oops; }"), "oops");
        Annotated bound = device().bind(Annotated.class);
        assertRefused(() -> bound.apply(Range.create(1), null, 1), "null for data");
        bound.dispose().dispose();
        assertRefused(() -> bound.apply(Range.create(1), new int[1], 1), "disposed");
    }

    @Test
    void transfersOnlyPrintANotice() {
        int[] data = {1};
        Annotated bound = device().bind(Annotated.class);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream original = System.out;
        System.setOut(new PrintStream(printed, true));
        try {
            assertSame(bound, bound.begin().put(data).get(data).end());
        } finally {
            System.setOut(original);
        }
        assertEquals(4, printed.toString().lines().count());
        assertInts(data, 1);
    }

    @Test
    void theAdapterReturnsItself() {
        class InJava extends OpenCLAdapter<Sourceless> implements Sourceless {
            @Override
            public Sourceless apply(Range range) {
                return this;
            }
        }
        Sourceless inJava = new InJava();
        assertSame(inJava, inJava.begin().put(new int[1]).apply(null).get(new int[1]).dispose());
        assertEquals(List.of(), inJava.getProfileInfo());
    }

    private static void assertRefused(Executable action, String reason) {
        assertContains(assertThrows(IllegalStateException.class, action).getMessage(), reason);
    }
}
