package arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import bc2cl.FastMath;
import com.aparapi.Kernel;
import java.util.List;
import java.util.logging.Logger;
import reliability.Pose;
import support.LogCollector;

/** Arithmetic that a device without double leaves to the JVM. */
final class Exits {
    private static final int COUNT = 256;
    private static final Logger LOGGER = Logger.getLogger("");

    private Exits() {
    }

    abstract static class Loop extends Kernel {
        final float[] out = new float[COUNT];
        final int[] visits = new int[COUNT];

        abstract float compute(int i, float x);

        @Override
        public void run() {
            int i = getGlobalId();
            visits[i]++;
            out[i] = compute(i, i * 1.1f);
        }

        Loop check() {
            execute(COUNT);
            for (int i = 0; i < COUNT; i++) {
                assertExact(compute(i, i * 1.1f), out[i], "item " + i);
                assertEquals(1, visits[i]);
            }
            return this;
        }
    }

    /** A few items exit at a use, on the edge of a loop, in a try block, or for a large int. */
    static final class Rare extends Loop {
        static float scaled(float x, int divisor) {
            return (float) (x * 0.1) + 100 / divisor;
        }

        @Override
        float compute(int i, float x) {
            double root = Math.sqrt(x);
            double sum = x;
            for (int k = 250; k < i; k++) {
                sum += 0.25 * x;
            }
            float result = i == 7 ? (float) (root + 1e-7) : (float) root + (float) sum;
            try {
                result += i == 9 || i == 10 ? scaled(x, i - 9) : 0;
            } catch (ArithmeticException zero) {
                result = -1;
            }
            return result + (float) ((i < 20 ? 16_777_207 + i : i) / 3.0);
        }
    }

    static final class Always extends Loop {
        static int line() {
            return new Throwable().getStackTrace()[0].getLineNumber() + 5;
        }

        @Override
        float compute(int i, float x) {
            double power = Math.exp(x / 100);
            return (float) power;
        }
    }

    /** The same, once REMEDY_FLOAT has been followed. */
    @FastMath
    static final class InFloats extends Loop {
        @Override
        float compute(int i, float x) {
            return (float) Math.exp(x / 100);
        }
    }

    public static void main(String[] arguments) {
        Pose.adopt();
        LogCollector log = new LogCollector();
        LOGGER.addHandler(log);
        assertOnDevice(new Rare().check());
        assertEquals(List.of(), log.messages);

        assertFalse(new Always().check().isRunningCL());
        assertEquals(1, log.messages.size());
        String warning = log.messages.get(0);
        assertTrue(warning.contains("Exits.java:" + Always.line() + ": this computes with double")
                && warning.contains("@bc2cl.FastMath"), warning);

        Loop inFloats = new InFloats();
        assertOnDevice(inFloats.execute(COUNT));
        assertEquals(Math.E, inFloats.out[91], 0.01);
    }
}
