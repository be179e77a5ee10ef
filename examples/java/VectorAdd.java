import bc2cl.Parallel;
import java.util.Arrays;

/**
 * The smallest kernel. With one addition for twelve bytes moved, it times the memory or the bus
 * rather than the device, so do not expect it to beat Java by much.
 *
 * <p>usage: scripts/demo VectorAdd [LENGTH]
 */
public final class VectorAdd {
    public static void main(String[] arguments) {
        int length = Race.size(arguments, 0, 1 << 23);
        float[] a = new float[length];
        float[] b = new float[length];
        for (int i = 0; i < length; i++) {
            a[i] = i / 3f;
            b[i] = i % 1000;
        }

        float[] sum = new float[length];
        float[] expected = new float[length];
        new Race(() -> Parallel.forEach(length, i -> sum[i] = a[i] + b[i]))
                .against("one thread", () -> {
                    for (int i = 0; i < length; i++) {
                        expected[i] = a[i] + b[i];
                    }
                })
                .check(Arrays.equals(sum, expected));
    }
}
