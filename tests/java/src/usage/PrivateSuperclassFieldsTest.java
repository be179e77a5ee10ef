package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** An inherited run method reaches the private fields of the class that declares it. */
class PrivateSuperclassFieldsTest {
    abstract static class Table extends Kernel {
        private final int[] cells = new int[48];
        private int bias;

        Table(int bias) {
            this.bias = bias;
        }
        abstract int entry(int i);
        int[] cells() {
            return cells;
        }

        @Override
        public void run() {
            cells[getGlobalId()] = entry(getGlobalId()) + bias;
        }
    }

    static class Cubes extends Table {
        Cubes() {
            super(-9);
        }
        @Override
        int entry(int i) {
            return i * i * i;
        }
    }

    @Test
    void privateSuperclassFields() {
        Table kernel = new Cubes();
        kernel.execute(48);
        assertOnDevice(kernel);
        for (int i = 0; i < 48; i++) {
            assertExact(i * i * i - 9, kernel.cells()[i], "cells[" + i + "]");
        }
    }
}
