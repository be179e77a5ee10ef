import bc2cl.Builtins;
import com.aparapi.Kernel;
import java.util.Arrays;

/**
 * Throws ten dice many times, and counts how often each total comes up. A random number depends
 * only on its seed and its counter, so the device throws just the same dice as plain Java.
 *
 * <p>usage: scripts/demo Dice [THROWS]
 */
public final class Dice {
    private static final long SEED = 2718;
    private static final int DICE = 10;

    public static void main(String[] arguments) {
        int count = Race.size(arguments, 0, 1 << 21);
        long[] totals = new long[6 * DICE + 1];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                Builtins.atomicAdd(totals, total(getGlobalId()), 1);
            }
        };

        long[] expected = new long[totals.length];
        new Race(kernel, () -> {
            Arrays.fill(totals, 0);
            kernel.execute(count);
        }).against("one thread", () -> {
            Arrays.fill(expected, 0);
            for (int i = 0; i < count; i++) {
                expected[total(i)]++;
            }
        }).check(Arrays.equals(totals, expected));
        System.out.println("A total of 35 came up " + totals[35] + " times in " + count);
    }

    private static int total(long turn) {
        int total = 0;
        for (int die = 0; die < DICE; die++) {
            total += 1 + Builtins.randomBelow(SEED, turn * DICE + die, 6);
        }
        return total;
    }
}
