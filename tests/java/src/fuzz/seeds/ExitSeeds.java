package fuzz.seeds;

import java.util.concurrent.atomic.AtomicInteger;

/** Kernels with side exits among their effects. */
final class ExitSeeds {
    private ExitSeeds() {
    }

    static final class Printing extends Item {
        @Override
        int compute(int id, int number) {
            if (number < 0) {
                System.out.println("negative at " + id);
            }
            return 2 * number;
        }
    }

    static final class Throwing extends Item {
        long[] totals;

        @Override
        int compute(int id, int number) {
            for (int i = 0; i < 4; i++) {
                totals[4 * id + i] += number;
                if (totals[4 * id + i] < 0) {
                    throw new IllegalStateException("overflow in row " + id);
                }
            }
            return number;
        }
    }

    static final class Counting extends Item {
        AtomicInteger count;

        @Override
        int compute(int id, int number) {
            int ticket = atomicInc(count);
            return ticket == number ? (int) System.nanoTime() : ticket;
        }
    }

    static final class Grouped extends Item {
        @Local
        final int[] tile = new int[16];

        @Override
        int compute(int id, int number) {
            for (int round = 0; round < 3; round++) {
                tile[getLocalId()] = number + round;
                localBarrier();
                if (tile[0] == id) {
                    Thread.yield();
                }
                localBarrier();
            }
            return tile[1];
        }
    }

    static final class Deep extends Item {
        @Override
        int compute(int id, int number) {
            try {
                return number <= 0 ? id : compute(id, number - 1) + 60 / number;
            } finally {
                numbers[id]++;
            }
        }
    }

    static final class Waiting extends Item {
        AtomicInteger turn;
        volatile boolean isCancelled;

        @Override
        int compute(int id, int number) {
            for (int tries = 0; tries < number && !isCancelled; tries++) {
                numbers[id] += tries;
            }
            while (atomicGet(turn) != id) {
                if (number < 0) {
                    throw new IllegalArgumentException();
                }
            }
            return atomicInc(turn);
        }
    }

    static final class Locking extends Item {
        @Override
        int compute(int id, int number) {
            int[] own = {number};
            synchronized (number < 0 ? numbers : own) {
                return ++own[0];
            }
        }
    }
}
