package support;

import com.aparapi.Kernel;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;

/** Assertions about kernels. They need no JUnit, so a program in a fresh JVM can use them too. */
public final class KernelAssertions {
    private KernelAssertions() {
    }

    /** The kernel's last execution ran on an OpenCL device, and did not fall back to Java. */
    public static void assertOnDevice(Kernel kernel) {
        if (!kernel.isRunningCL()) {
            throw new AssertionError(kernel.getClass().getName() + " fell back to Java");
        }
    }

    /** Equal values or arrays of any depth. Floating point is equal bit for bit, all NaNs alike. */
    public static void assertExact(Object expected, Object actual, String what) {
        if (Objects.deepEquals(expected, actual)) {
            return;
        }
        if (expected != null && actual != null && expected.getClass().isArray()
                && expected.getClass() == actual.getClass()) {
            int length = Array.getLength(expected);
            assertExact(length, Array.getLength(actual), what + ".length");
            for (int i = 0; i < length; i++) {
                assertExact(Array.get(expected, i), Array.get(actual, i), what + "[" + i + "]");
            }
        }
        throw new AssertionError(what + ": expected " + show(expected) + ", got " + show(actual));
    }

    /** Within {@code tolerance} times the larger of 1 and the expected magnitude. */
    public static void assertClose(double expected, double actual, double tolerance, String what) {
        boolean near = Double.isFinite(expected)
                && Math.abs(expected - actual) <= tolerance * Math.max(1, Math.abs(expected));
        if (!near) {
            assertExact(expected, actual, what);
        }
    }

    /** Each element is close to the expected one. */
    public static void assertClose(
            float[] expected, float[] actual, double tolerance, String what) {
        assertExact(expected.length, actual.length, what + ".length");
        for (int i = 0; i < expected.length; i++) {
            assertClose(expected[i], actual[i], tolerance, what + "[" + i + "]");
        }
    }

    /** Each element is close to the expected one. */
    public static void assertClose(
            double[] expected, double[] actual, double tolerance, String what) {
        assertExact(expected.length, actual.length, what + ".length");
        for (int i = 0; i < expected.length; i++) {
            assertClose(expected[i], actual[i], tolerance, what + "[" + i + "]");
        }
    }

    /** The action throws; returns the exception, or the first of its causes, of the given type. */
    public static <T extends Throwable> T assertFailsWith(Class<T> type, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException thrown) {
            for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
                if (type.isInstance(cause)) {
                    return type.cast(cause);
                }
            }
            throw new AssertionError("expected " + type.getName() + ", got " + thrown, thrown);
        }
        throw new AssertionError("expected " + type.getName() + ", but nothing was thrown");
    }

    private static String show(Object value) {
        String list = Arrays.deepToString(new Object[] {value});
        return list.substring(1, list.length() - 1);
    }
}
