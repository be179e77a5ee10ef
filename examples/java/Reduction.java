import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.Random;

/**
 * The sum of the squares of many numbers. The work-items of a group add up their shares in local
 * memory, halving their number at each barrier, and Java adds up the groups.
 *
 * <p>usage: scripts/demo Reduction [LENGTH]
 */
public final class Reduction extends Kernel {
    private static final int GROUP_SIZE = 128;
    private static final int SHARE = 16;

    private final int[] numbers;
    private final long[] groupSums;
    @Local
    private final long[] shared = new long[GROUP_SIZE];

    private Reduction(int[] numbers) {
        this.numbers = numbers;
        groupSums = new long[(numbers.length - 1) / (GROUP_SIZE * SHARE) + 1];
        setExplicit(true); // the numbers go to the device once
    }

    @Override
    public void run() {
        int me = getLocalId();
        long sum = 0;
        for (int part = 0; part < SHARE; part++) {
            int i = (getGroupId() * SHARE + part) * GROUP_SIZE + me;
            if (i < numbers.length) {
                sum += (long) numbers[i] * numbers[i];
            }
        }
        shared[me] = sum;
        for (int half = GROUP_SIZE / 2; half > 0; half /= 2) {
            localBarrier();
            if (me < half) {
                shared[me] += shared[me + half];
            }
        }
        if (me == 0) {
            groupSums[getGroupId()] = shared[0];
        }
    }

    private long sum() {
        execute(Range.create(groupSums.length * GROUP_SIZE, GROUP_SIZE)).get(groupSums);
        return Arrays.stream(groupSums).sum();
    }

    private long sumInJava() {
        return Arrays.stream(numbers).parallel().mapToLong(number -> (long) number * number).sum();
    }

    public static void main(String[] arguments) {
        int length = Race.size(arguments, 0, 1 << 24);
        Reduction kernel = new Reduction(new Random(1).ints(length, -1000, 1000).toArray());
        new Race(kernel, kernel::sum)
                .against("all cores", kernel::sumInJava)
                .check(kernel.sum() == kernel.sumInJava());
        System.out.println("The sum is " + kernel.sum());
    }
}
