package racy;

import bc2cl.Builtins;
import bc2cl.Parallel;
import com.aparapi.Kernel;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** A comment marks each line on which work-items are sure to race, or perhaps do. */
class Races {
    private static long calls;

    private final int[] x = new int[100];
    private final int[] sum = new int[100];
    private final float[][] rows = new float[10][10];
    private final Total total = new Total();
    private int count;

    private static final class Total {
        double value;

        void add(double amount) {
            value += amount; // race
        }
    }

    void racing(int slot, boolean[] found) {
        Parallel.forEach(100, i -> sum[0] += x[i]); // race
        Parallel.forEach(100, i -> sum[slot + 1]++); // race
        Parallel.forEach(100, i -> sum[0] = Math.max(sum[0], x[i])); // race
        Parallel.forEach(100, i -> found[0] |= x[i] < 0); // race
        Parallel.forEach(100, i -> count++); // race
        Parallel.forEach(100, i -> calls += i); // race
        Parallel.forEach(100, i -> total.add(x[i]));
        Parallel.forEach(100, i -> sum[i >> 5] |= 1 << i); // race
        Parallel.forEach(100, i -> sum[i % 16]++); // race
        Parallel.forEach(slot, i -> sum[1]++); // race
        IntConsumer twice = i -> sum[2]++; // race
        Parallel.forEach(1, twice);
        Parallel.forEach(2, twice);
        Parallel.forEach(1, twice);
        Parallel.forEach(100, i -> {
            if (i < x.length) {
                sum[0]++; // race
            }
            if (i < slot) {
                sum[1]++; // perhaps
            }
        });
        Parallel.forEach(100, i -> rows[1][2] *= i); // race
        Parallel.forEach(10, 10, (column, row) -> sum[row] += x[10 * row + column]); // race
        Parallel.forEach(10, i -> {
            for (int k = 0; k < count; k++) {
                sum[k] += x[10 * i + k]; // race
            }
        });
        Parallel.forEach(100, i -> {
            int old = sum[0];
            int amount = x[i] > 0 ? x[i] : sum[i];
            if (amount > 1000) {
                throw new IllegalStateException();
            }
            sum[0] = old + amount; // race
        });
    }

    void safe(boolean isSerial, AtomicInteger lock) {
        Parallel.forEach(100, i -> sum[i] += x[i]);
        Parallel.forEach(100, i -> sum[99 - i] += x[i]);
        Parallel.forEach(100, i -> sum[x[i]]++);
        Parallel.forEach(100, i -> sum[i % 128] += 1);
        Parallel.forEach(1, i -> sum[0]++);
        Parallel.forEach(100, 1, (column, row) -> sum[column] += x[column]);
        Parallel.forEach(100, i -> sum[0] = 1);
        Parallel.forEach(100, i -> sum[0] |= 4);
        Parallel.forEach(100, i -> sum[0] = sum[1] + 1);
        Parallel.forEach(100, i -> Builtins.atomicAdd(sum, 0, x[i]));
        Parallel.forEach(10, 10, (column, row) -> rows[row][column] *= 2);
        Parallel.forEach(100, i -> {
            int[] own = new int[1];
            own[0] += x[i];
            sum[i] = own[0];
        });
        Parallel.forEach(100, i -> {
            if (i == 0) {
                sum[0]++;
            }
            if (i < 1) {
                sum[1]++;
            }
            if (x[i] == 7) {
                sum[2]++;
            }
            if (isSerial) {
                sum[3]++;
            }
        });
        Parallel.forEach(100, i -> {
            if (i != 0) {
                System.out.println(i);
                return;
            }
            sum[0]++;
        });
        Parallel.forEach(100, i -> {
            for (int k = i; k < 1; k++) {
                sum[0]++;
            }
        });
        Parallel.forEach(100, i -> {
            while (!lock.compareAndSet(0, 1)) {
                x[i]++;
            }
            sum[0] += x[i];
            lock.set(0);
        });
    }

    final class Guarded extends Kernel {
        @Override
        public void run() {
            if (getGlobalId() >= count) {
                return;
            }
            sum[0] += x[getGlobalId()]; // race
        }
    }

    /** Meant for a range of one, since it never asks for its id. */
    final class Serial extends Kernel {
        @Override
        public void run() {
            sum[0] += x[getPassId()];
        }
    }

    final class ByGroups extends Kernel {
        @Override
        public void run() {
            localBarrier();
            if (getLocalId() == 0) {
                sum[getGroupId()] += x[getGlobalId()];
            }
        }
    }
}
