package programs;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

/** A hash and a cipher, held against the JDK's own. */
class CryptographyTest {
    /** FIPS 180-4, as a streaming object. */
    static final class Sha256 {
        private static final int[] START = fractionsOfPrimeRoots(2, 8);
        private static final int[] ROUND = fractionsOfPrimeRoots(3, 64);

        private final int[] state = START.clone();
        private final int[] words = new int[64];
        private long length;

        private static int[] fractionsOfPrimeRoots(int root, int count) {
            return IntStream.iterate(2, n -> n + 1)
                    .filter(n -> BigInteger.valueOf(n).isProbablePrime(50))
                    .limit(count)
                    .map(prime -> (int) (long) (Math.pow(prime, 1.0 / root) * 0x1p32))
                    .toArray();
        }

        void update(int value) {
            int word = (int) (length / 4 % 16);
            words[word] = words[word] << 8 | value & 0xff;
            if (++length % 64 == 0) {
                compress();
            }
        }

        void finish(byte[] digest) {
            long bits = 8 * length;
            update(0x80);
            while (length % 64 != 56) {
                update(0);
            }
            for (int shift = 56; shift >= 0; shift -= 8) {
                update((int) (bits >>> shift));
            }
            for (int i = 0; i < digest.length; i++) {
                digest[i] = (byte) (state[i / 4] >>> 24 - 8 * (i % 4));
            }
        }

        private static int mix(int x, int first, int second) {
            return Integer.rotateRight(x, first) ^ Integer.rotateRight(x, second);
        }

        private void compress() {
            for (int t = 16; t < 64; t++) {
                words[t] = (mix(words[t - 2], 17, 19) ^ words[t - 2] >>> 10) + words[t - 7]
                        + (mix(words[t - 15], 7, 18) ^ words[t - 15] >>> 3) + words[t - 16];
            }
            int[] v = state.clone();
            for (int t = 0; t < 64; t++) {
                int first = v[7] + (mix(v[4], 6, 11) ^ Integer.rotateRight(v[4], 25))
                        + (v[4] & v[5] ^ ~v[4] & v[6]) + ROUND[t] + words[t];
                int second = (mix(v[0], 2, 13) ^ Integer.rotateRight(v[0], 22))
                        + (v[0] & v[1] ^ v[0] & v[2] ^ v[1] & v[2]);
                System.arraycopy(v, 0, v, 1, 7);
                v[4] += first;
                v[0] = first + second;
            }
            for (int i = 0; i < 8; i++) {
                state[i] += v[i];
            }
        }
    }

    /** RFC 8439, with a work-item for each block of 64 bytes. */
    static final class ChaCha20 extends Kernel {
        private final int[] start = new int[16];
        private final byte[] data;

        ChaCha20(byte[] key, byte[] nonce, byte[] data) {
            this.data = data;
            ByteBuffer.allocate(64).put("expand 32-byte k".getBytes()).put(key).putInt(0).put(nonce)
                    .flip().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(start);
        }

        private static void step(int[] x, int sum, int addend, int mixed, int distance) {
            x[mixed] = Integer.rotateLeft(x[mixed] ^ (x[sum] += x[addend]), distance);
        }

        private static void quarterRound(int[] x, int... at) {
            step(x, at[0], at[1], at[3], 16);
            step(x, at[2], at[3], at[1], 12);
            step(x, at[0], at[1], at[3], 8);
            step(x, at[2], at[3], at[1], 7);
        }

        @Override
        public void run() {
            int[] input = Arrays.copyOf(start, 16);
            input[12] = getGlobalId();
            int[] x = input.clone();
            for (int round = 0; round < 20; round++) {
                int skew = round % 2;
                for (int i = 0; i < 4; i++) {
                    quarterRound(x, i, 4 + (i + skew) % 4, 8 + (i + 2 * skew) % 4,
                            12 + (i + 3 * skew) % 4);
                }
            }
            int offset = 64 * getGlobalId();
            for (int i = 0; i < Math.min(64, data.length - offset); i++) {
                data[offset + i] ^= (byte) (x[i / 4] + input[i / 4] >>> 8 * (i % 4));
            }
        }
    }

    private final Random random = new Random(1);

    private byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    @Test
    void hashesMessagesOfEveryLength() throws GeneralSecurityException {
        byte[][] messages = IntStream.range(0, 150).mapToObj(this::randomBytes)
                .toArray(byte[][]::new);
        byte[][] digests = new byte[messages.length][32];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                Sha256 hash = new Sha256();
                for (byte value : messages[getGlobalId()]) {
                    hash.update(value);
                }
                hash.finish(digests[getGlobalId()]);
            }
        };
        kernel.execute(messages.length);
        assertOnDevice(kernel);
        MessageDigest reference = MessageDigest.getInstance("SHA-256");
        assertExact(Arrays.stream(messages).map(reference::digest).toArray(byte[][]::new), digests,
                "digests");
    }

    @Test
    void encryptsInPlace() throws GeneralSecurityException {
        byte[] key = randomBytes(32);
        byte[] nonce = randomBytes(12);
        byte[] data = randomBytes(10_007);
        Cipher reference = Cipher.getInstance("ChaCha20");
        reference.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "ChaCha20"),
                new ChaCha20ParameterSpec(nonce, 0));
        byte[] expected = reference.doFinal(data);

        Kernel kernel = new ChaCha20(key, nonce, data);
        kernel.execute((data.length + 63) / 64);
        assertOnDevice(kernel);
        assertExact(expected, data, "cipher text");
    }
}
