import bc2cl.Parallel;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Lists the primes below a limit, and finds the widest gap between them. A prefix sum gives each
 * prime its place in the list, and a reduction finds the gap.
 *
 * <p>usage: scripts/demo Primes [LIMIT]
 */
public final class Primes {
    private static int[] primes;

    static boolean isPrime(int number) {
        for (int divisor = 2; divisor * divisor <= number; divisor++) {
            if (number % divisor == 0) {
                return false;
            }
        }
        return number > 1;
    }

    static int[] below(int limit) {
        int[] upTo = new int[limit];
        Parallel.ints(limit, i -> isPrime(i) ? 1 : 0).prefixSum(upTo);
        int[] found = new int[upTo[limit - 1]];
        Parallel.forEach(limit - 1, i -> {
            if (upTo[i + 1] > upTo[i]) {
                found[upTo[i]] = i + 1;
            }
        });
        return found;
    }

    public static void main(String[] arguments) {
        int limit = Race.size(arguments, 0, 3_000_000);
        int[][] expected = new int[1][];
        new Race(() -> primes = below(limit))
                .against("all cores", () -> expected[0] =
                        IntStream.range(0, limit).parallel().filter(Primes::isPrime).toArray())
                .check(Arrays.equals(primes, expected[0]));
        System.out.println("There are " + primes.length + " primes below " + limit);
        if (primes.length > 1) {
            int gap = Parallel.ints(primes.length - 1, i -> primes[i + 1] - primes[i]).max();
            System.out.println("The widest gap is " + gap);
        }
    }
}
