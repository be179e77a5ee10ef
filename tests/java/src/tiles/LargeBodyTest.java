package tiles;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static tiles.Programs.comparePlane;
import static tiles.Programs.floats;

import org.junit.jupiter.api.Test;
import support.FreshJvm;

/** A body that is called for several work-items, and is too large for a driver to inline. */
class LargeBodyTest {
    public static void main(String[] arguments) {
        int width = 71 + arguments.length;
        int height = 19 + arguments.length;
        int rounds = 9 + arguments.length;
        float[] in = floats(width * height);
        comparePlane("a long iteration", width, height, out -> (x, y) -> {
            float real = in[y * width + x];
            float imaginary = 0;
            for (int round = 0; round < rounds; round++) {
                float next = real * real - imaginary * imaginary + in[y * width + x];
                imaginary = Math.min(2 * real * imaginary + 0.25f, 2) / (1 + next * next);
                real = Math.max(next, -2) / (1 + imaginary * imaginary);
            }
            out[x * height + y] = real + imaginary;
        });
    }

    @Test
    void itsStoresReachTheTile() {
        String output = new FreshJvm().options("-XX:TieredStopAtLevel=1", "-Dbc2cl.explain=true",
                "-Dbc2cl.internal.tile=2").run(LargeBodyTest.class).assertSuccess();
        assertTrue(output.contains("accesses turned"), output);
    }
}
