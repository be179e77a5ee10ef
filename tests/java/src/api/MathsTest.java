package api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.Kernel;
import java.lang.reflect.Method;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The Java bodies of the maths methods, which define what a device must give. */
class MathsTest extends Kernel {
    private static final double[] EDGES = {0, -0.0, 1, -1, 0.1, Double.MIN_VALUE, Float.MIN_VALUE,
        -Double.MAX_VALUE, Float.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN, 1 + 0x1p-23};

    @Override
    public void run() {
    }

    @Test
    void madRoundsTwiceAndFmaOnce() {
        assertEquals(0, mad(0.1, 10, -1));
        assertEquals(0x1p-54, fma(0.1, 10, -1));
        assertEquals(0, mad(0.1f, 10, -1));
        assertEquals(0x1p-26f, fma(0.1f, 10, -1));
    }

    @Test
    void theFmaOfJava8MatchesTheHardware() throws Exception {
        Class<?> type = Class.forName("com.aparapi.FusedMultiplyAdd");
        Method floats = type.getDeclaredMethod("exactly", float.class, float.class, float.class);
        Method doubles =
                type.getDeclaredMethod("exactly", double.class, double.class, double.class);
        floats.setAccessible(true);
        doubles.setAccessible(true);
        Random random = new Random(1);
        int n = EDGES.length;
        for (int i = 0; i < 2 * n * n * n; i++) {
            boolean edge = i < n * n * n;
            double x = edge ? EDGES[i % n] : random.nextGaussian();
            double y = edge ? EDGES[i / n % n] : random.nextGaussian();
            double z = edge ? EDGES[i / n / n] : -x * y;
            String operands = x + " " + y + " " + z;
            assertEquals(Math.fma(x, y, z), doubles.invoke(null, x, y, z), operands);
            assertEquals(Math.fma((float) x, (float) y, (float) z),
                    floats.invoke(null, (float) x, (float) y, (float) z), operands);
        }
    }

    @Test
    void anglesConvertAsInTheJdk() {
        Random random = new Random(2);
        for (int i = 0; i < 1000; i++) {
            double x = 360 * random.nextGaussian();
            assertEquals(Math.toRadians(x), toRadians(x));
            assertEquals(Math.toDegrees(x), toDegrees(x));
            assertEquals((float) Math.toRadians((float) x), toRadians((float) x));
        }
    }

    @Test
    void multiplesOfPiAreExactAtWholeAndHalfTurns() {
        assertEquals(0.0, sinpi(1e15 + 1));
        assertEquals(-0.0, sinpi(-3.0));
        assertEquals(-1.0, sinpi(1.5));
        assertEquals(0.0, cospi(2.5));
        assertEquals(-1f, cospi(7f));
        assertEquals(Double.POSITIVE_INFINITY, tanpi(0.5));
        for (double x = -3.05; x < 3; x += 0.1) {
            assertEquals(Math.sin(Math.PI * x), sinpi(x), 1e-14);
            assertEquals(Math.cos(Math.PI * x), cospi(x), 1e-14);
            assertEquals(Math.tan(Math.PI * x), tanpi(x), 1e-12);
        }
        assertEquals(0.75f, atan2pi(1f, -1.0));
        assertEquals(0.5, asinpi(1.0));
    }

    @Test
    void log2IsExactAtPowersOfTwo() {
        for (int power = -1074; power <= 1023; power++) {
            assertEquals(power, log2(exp2((double) power)));
        }
        assertEquals(3.321928094887362, log2(10.0), 1e-15);
        assertEquals(Double.NEGATIVE_INFINITY, log2(0.0));
        assertEquals(Double.NaN, log2(-1.0));
    }

    @Test
    void roundingAndBitsAreJavas() {
        assertEquals(-2, round(-2.5f));
        assertEquals(Float.NaN, max(1f, Float.NaN));
        assertEquals(Math.nextUp(1f), nextAfter(1f, 2f));
        assertEquals(64, popcount(-1L));
        assertEquals(31, clz(1));
        assertEquals(0.5f, rsqrt(4f));
    }
}
