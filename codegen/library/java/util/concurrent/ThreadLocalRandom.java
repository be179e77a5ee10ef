package java.util.concurrent;

import bc2cl.device.Draws;
import java.util.Random;

/** The JDK's methods turn seeds into numbers, and on a device each seed is a new draw. */
public class ThreadLocalRandom extends Random {
    private ThreadLocalRandom() {
        super(0);
    }

    public static ThreadLocalRandom current() {
        return Draws.GENERATOR;
    }

    final long nextSeed() {
        return Draws.next();
    }

    /** The polar method, with nowhere to keep its second value. */
    public double nextGaussian() {
        while (true) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square > 0 && square < 1) {
                return x * Math.sqrt(-2 * Math.log(square) / square);
            }
        }
    }
}
