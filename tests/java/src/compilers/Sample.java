package compilers;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.lang.reflect.Method;

/**
 * Checks a compiled kernel from tests/java/samples. Each has a constructor that takes a
 * {@code long[]}, into which it stores what its method {@code compute(int)} returns.
 */
public final class Sample {
    private static final int ITEMS = 64;

    private Sample() {
    }

    /** Takes the names of samples on the class path. */
    public static void main(String[] names) throws ReflectiveOperationException {
        for (String name : names) {
            assertSameAsJvm(Class.forName(name));
            System.out.println("ok " + name);
        }
    }

    static void assertSameAsJvm(Class<?> type) throws ReflectiveOperationException {
        long[] results = new long[ITEMS];
        Kernel kernel = (Kernel) type.getConstructor(long[].class).newInstance(results);
        kernel.execute(ITEMS);
        assertOnDevice(kernel);
        Method compute = type.getMethod("compute", int.class);
        for (int i = 0; i < ITEMS; i++) {
            assertExact(compute.invoke(kernel, i), results[i], type.getName() + ", item " + i);
        }
        kernel.dispose();
    }
}
