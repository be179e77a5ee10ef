package tiles;

import static tiles.Programs.compare;
import static tiles.Programs.ints;

import bc2cl.Builtins;
import java.util.Random;

/** Loops over bytes and shorts, of which a team may load a word at a time. */
final class NarrowRows {
    static final int KERNELS = 4;

    private static final int ROWS = 21;

    private NarrowRows() {
    }

    public static void main(String[] arguments) {
        int n = 2135 + arguments.length; // so that the rows start at each place in a word
        byte[] bytes = new byte[ROWS * n];
        new Random(1).nextBytes(bytes);
        short[] shorts = new short[bytes.length];
        char[] chars = new char[bytes.length];
        boolean[] flags = new boolean[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            shorts[i] = (short) Builtins.randomInt(2, i);
            chars[i] = (char) Builtins.randomInt(3, i);
            flags[i] = bytes[i] > 20;
        }
        int[] table = ints(256, 1000);
        compare("products of bytes", ROWS, ROWS, out -> row -> {
            int sum = 0;
            for (int k = 0; k < n; k++) {
                sum += bytes[row * n + k] * bytes[k];
            }
            out[row] = sum;
        });
        compare("shorts and chars, by their places", ROWS, ROWS, out -> row -> {
            int sum = 0;
            for (int k = row / 2; k < n - 100 * row; k++) {
                sum += shorts[row * n + k] * k + (chars[k] >> 3);
            }
            out[row] = sum % 1_000_003;
        });
        compare("two sizes, and a table", ROWS, ROWS, out -> row -> {
            int mix = 0;
            int most = Integer.MIN_VALUE;
            for (int i = row * n; i < (row + 1) * n; i++) {
                mix ^= flags[i] ? i : 0;
                most = Math.max(most, table[bytes[i] & 255] + shorts[i]);
            }
            out[row] = mix + most;
        });
        compare("two loops", ROWS, ROWS, out -> row -> {
            int zeros = 0;
            for (int k = 0; k < n - 4; k++) {
                zeros += bytes[row * n + k] == bytes[row * n + k + 4] ? 1 : 0;
            }
            for (int k = 0; k < 64 * row; k++) {
                zeros += chars[k] % 7 == 0 ? k : 0;
            }
            out[row] = zeros;
        });
    }
}
