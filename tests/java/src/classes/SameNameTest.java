package classes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.Kernel;
import com.aparapi.device.OpenCLDevice;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Members that differ only in type, as obfuscators make them, and hidden fields, stay apart. */
class SameNameTest {
    /** Defines the classes below with the names "twinB" and "twinC" changed to "twinA". */
    private static final class Obfuscator extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> type = findLoadedClass(name);
            if (type != null || !name.startsWith(SameNameTest.class.getName())) {
                return type != null ? type : Class.forName(name);
            }
            byte[] file = Bytes.of(Class.forName(name));
            file = Bytes.replace(Bytes.replace(file, "twinB", "twinA"), "twinC", "twinA");
            return defineClass(name, file, 0, file.length);
        }
    }

    record Made(int twinA, long twinB) { }

    static final class Held {
        static int[] twinA = {10};
        static long[] twinB = {20};
        float twinC = 30;
    }

    abstract static class Base extends Kernel {
        final int[] hidden = new int[1];
    }

    public static final class Twins extends Base implements Supplier<long[]> {
        final int[] twinA = new int[4];
        final long[] twinB = new long[5];
        short twinC;
        final int[] hidden = new int[2];
        final Held held = new Held();
        final Made[] made = new Made[1];

        int twinA() {
            return 1;
        }

        long twinB() {
            return 2;
        }

        @Override
        public void run() {
            twinA[0] += twinA.length + twinA();
            twinB[0] += twinB.length + twinB();
            twinC = 3;
            super.hidden[0] += super.hidden.length;
            hidden[0] += hidden.length;
            made[0] = new Made(Held.twinA[0], Held.twinB[0] + (long) held.twinC);
        }

        @Override
        public long[] get() {
            get(twinA).get(twinB).get(super.hidden).get(hidden);
            return new long[] {twinA[0], twinB[0], twinC, super.hidden[0], hidden[0],
                made[0].twinA(), made[0].twinB()};
        }
    }

    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, false"})
    @SuppressWarnings("deprecation")
    void eachKeepsItsOwnValue(boolean onDevice, boolean explicit) throws Exception {
        Kernel kernel = (Kernel) new Obfuscator().loadClass(Twins.class.getName())
                .getConstructor().newInstance();
        if (!onDevice) {
            kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        }
        OpenCLDevice.listDevices(null).forEach(device -> device.setSharedMemory(!explicit));
        try {
            kernel.setExplicit(explicit);
            assertEquals(onDevice, kernel.execute(1).execute(1).isRunningCL());
            assertArrayEquals(new long[] {10, 14, 3, 2, 4, 10, 50},
                    (long[]) ((Supplier<?>) kernel).get());
        } finally {
            OpenCLDevice.listDevices(null).forEach(device -> device.setSharedMemory(true));
        }
    }
}
