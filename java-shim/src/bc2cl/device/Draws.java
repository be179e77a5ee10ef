package bc2cl.device;

import java.util.concurrent.ThreadLocalRandom;

/**
 * What the device library's class of this name reads from the host. Its seed is not declared here,
 * since that is computed anew whenever it is read.
 */
final class Draws {
    static final ThreadLocalRandom GENERATOR = ThreadLocalRandom.current();

    private static long count;

    private Draws() {}
}
