package reliability;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertOnDevice;

import bc2cl.Builtins;
import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import reliability.Layer.Count;
import stress.Tally;

/** Asks too much of a modest device, in each way. The pool must take over, or the call say why. */
@SuppressWarnings("deprecation")
final class DeviceLimits {
    private static final int SIZE = 8;

    private DeviceLimits() {
    }

    /** Gives each item three times its id. */
    abstract static class Triple extends Kernel {
        final int[] out = new int[SIZE];

        Triple check() {
            execute(Range.create(SIZE, 2));
            assertArrayEquals(IntStream.range(0, SIZE).map(i -> 3 * i).toArray(), out);
            return this;
        }
    }

    static final class InLongAtomics extends Triple {
        final long[] count = new long[1];

        @Override
        public void run() {
            Builtins.atomicAdd(count, 0, 1);
            out[getGlobalId()] += 3 * getGlobalId();
        }
    }

    static final class InDoubles extends Triple {
        double factor = 3.1;

        @Override
        public void run() {
            out[getGlobalId()] += (int) (factor * getGlobalId());
        }
    }

    static final class InLocalMemory extends Triple {
        @Local
        final int[] tile;

        InLocalMemory(int length) {
            tile = new int[length];
        }

        @Override
        public void run() {
            tile[getLocalId()] = 3 * getGlobalId();
            out[getGlobalId()] += tile[getLocalId()];
        }
    }

    static final class FromTable extends Triple {
        @Constant
        final int[] table;

        FromTable(int length) {
            table = IntStream.range(0, length).map(i -> 3 * i).toArray();
        }

        @Override
        public void run() {
            out[getGlobalId()] += table[getGlobalId()];
        }
    }

    static final class FromBothEnds extends Triple {
        final int[] zeros = new int[3 << 20];

        @Override
        public void run() {
            int i = getGlobalId();
            out[i] += 3 * i + zeros[i] + zeros[zeros.length - 1 - i];
        }
    }

    public static void main(String[] arguments) {
        Layer.pretend(Layer.DEVICE_EXTENSIONS, "cl_khr_global_int32_base_atomics");
        Layer.pretend(Layer.DEVICE_LOCAL_MEM_SIZE, 32 << 10);
        Layer.pretend(Layer.DEVICE_MAX_CONSTANT_BUFFER_SIZE, 64 << 10);
        Layer.pretend(Layer.DEVICE_MAX_MEM_ALLOC_SIZE, 8 << 20);
        Tally.shareMemory(Boolean.parseBoolean(arguments[0]));

        assertTooMuch(InDoubles::new, "computes with double");
        assertTooMuch(InLongAtomics::new, "uses atomics on long or double");
        assertTooMuch(() -> new InLocalMemory(9 << 10), "bytes of local memory");
        assertOnDevice(new InLocalMemory(7 << 10).check());
        assertOnDevice(new FromTable(1 << 15).check()); // from global memory
        assertOnDevice(new FromTable(3 << 20).check()); // only a part is used
        assertTooMuch(FromBothEnds::new, "12582912 bytes");

        for (String function : new String[] {"clCreateBuffer", "clEnqueueNDRangeKernel"}) {
            Layer.failEvery(function, Layer.MEM_OBJECT_ALLOCATION_FAILURE);
            assertTooMuch(() -> new FromTable(1 << 20), "the device is out of memory");
            Layer.disarm();
            assertOnDevice(new FromTable(1 << 19).check());
        }

        Layer.failEvery("clBuildProgram", Layer.BUILD_PROGRAM_FAILURE);
        assertTooMuch(() -> new Triple() {
            @Override
            public void run() {
                out[getGlobalId()] += 3 * getGlobalId();
            }
        }, "does not build");
        Layer.disarm();
        assertEquals(0, Layer.count(Count.EARLY_RELEASES));
    }

    private static void assertTooMuch(Supplier<Triple> maker, String reason) {
        Triple strict = maker.get();
        strict.setExecutionModeWithoutFallback(Kernel.EXECUTION_MODE.CPU);
        String message = assertThrows(AparapiKernelFailedException.class, strict::check, reason)
                .getMessage();
        assertTrue(message.contains(reason), message);
        assertArrayEquals(new int[SIZE], strict.out);
        assertFalse(maker.get().check().isRunningCL(), reason);
    }
}
