package tiles;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import support.FreshJvm;

/** Each form gives the JVM's bits. That a launch had the form is read from its explanation. */
class TilesTest {
    private static void assertTiled(Class<?> program, int tile, int kernels, String form) {
        String output = new FreshJvm().options("-XX:TieredStopAtLevel=1", "-Dbc2cl.explain=true",
                "-Dbc2cl.internal.tile=" + tile).run(program).assertSuccess();
        assertEquals(0, output.lines().filter(line -> line.contains("Variant:"))
                .filter(line -> !line.contains(form)).count(), output);
        assertEquals(kernels, Math.min(kernels,
                output.lines().filter(line -> line.contains(form)).count()), output);
    }

    @Test
    void teams() {
        assertTiled(Teams.class, 3, Teams.KERNELS, "threads share each");
    }

    @Test
    void teamsOnNarrowRows() {
        assertTiled(NarrowRows.class, 9, NarrowRows.KERNELS, "threads share each");
    }

    @Test
    void interleavedTeams() {
        assertTiled(Teams.class, 6, Teams.KERNELS, "interleaved teams");
    }

    @Test
    void loopsEndToEnd() {
        assertTiled(Teams.class, 2, Teams.KERNELS, "end to end");
    }

    @Test
    void products() {
        assertTiled(Products.class, 2, Products.KERNELS, "a product in");
    }

    @Test
    void turnedAccesses() {
        assertTiled(Turned.class, 1, Turned.KERNELS, "accesses turned");
    }

    static IntStream tiles() {
        return IntStream.rangeClosed(1, 11);
    }

    @Tag("long")
    @ParameterizedTest
    @MethodSource("tiles")
    void everyTile(int tile) {
        assertTiled(Teams.class, tile, Teams.KERNELS, "teams of");
        assertTiled(NarrowRows.class, tile, NarrowRows.KERNELS, "teams of");
        assertTiled(Products.class, tile, Products.KERNELS, "a product in");
        assertTiled(Turned.class, tile, Turned.KERNELS, "accesses turned");
    }
}
