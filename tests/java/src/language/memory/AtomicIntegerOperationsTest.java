package language.memory;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Every atomic operation of Kernel works on an array of AtomicInteger. */
class AtomicIntegerOperationsTest {
    @Test
    void atomicIntegerOperations() {
        int[] initial = {0, 0, 0, 0, 999, -999, -1, 0, 0, 0, 5, 6};
        AtomicInteger[] cells =
                Arrays.stream(initial).mapToObj(AtomicInteger::new).toArray(AtomicInteger[] ::new);
        int[] winners = new int[1];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                atomicAdd(cells[0], i);
                atomicSub(cells[1], 2);
                atomicInc(cells[2]);
                atomicDec(cells[3]);
                atomicMin(cells[4], i - 100);
                atomicMax(cells[5], i - 100);
                atomicAnd(cells[6], ~(1 << i % 8));
                atomicOr(cells[7], 1 << i % 12);
                atomicXor(cells[8], i + 1);
                if (atomicCmpXchg(cells[9], 0, 42) == 0) {
                    atomicAdd(winners, 0, 1);
                }
                if (i == 0) {
                    atomicSet(cells[10], atomicXchg(cells[11], atomicGet(cells[10])));
                }
            }
        };
        kernel.execute(256);
        assertOnDevice(kernel);
        assertExact(new int[] {32_640, -512, 256, -256, -100, 155, -256, 4095, 256, 42, 6, 5},
                Arrays.stream(cells).mapToInt(AtomicInteger::get).toArray(), "cells");
        assertExact(1, winners[0], "winners");
    }
}
