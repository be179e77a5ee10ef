package java.math;

import bc2cl.device.Host;
import java.util.Random;

/**
 * Gives the test for primes a generator that the host has seeded. With the JDK's choice, an
 * unseeded one, the kernel could have no exits.
 */
final class Primes {
    private Primes() {}

    static boolean primeToCertainty(BigInteger number, int certainty, Random random) {
        return number.primeToCertainty(certainty,
                random != null ? random : new Random(Host.randomSeed() + number.longValue()));
    }
}
