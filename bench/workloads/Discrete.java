package workloads;

import static common.Data.bytes;
import static common.Data.ints;

import com.aparapi.Kernel;
import java.util.Arrays;

/** Further workloads, on integers and bytes. */
final class Discrete {
    private Discrete() {
    }

    /** The lengths of Collatz sequences: longs, and loops of very unequal length. */
    static final class Collatz extends Kernel {
        final int[] out;

        Collatz(int n) {
            out = new int[n];
        }

        int at(int i) {
            long value = i + 1;
            int steps = 0;
            while (value != 1) {
                if ((value & 1) == 0) {
                    value = value / 2;
                } else {
                    value = 3 * value + 1;
                }
                steps++;
            }
            return steps;
        }

        @Override
        public void run() {
            out[getGlobalId()] = at(getGlobalId());
        }

        Job job() {
            return Job.of(this, out, this::at);
        }
    }

    /** The CRC-32 of each block of 64 bytes, by a table. */
    static final class Checksum extends Kernel {
        final int[] table = new int[256];
        final byte[] data;
        final int[] out;

        Checksum(int n) {
            for (int i = 0; i < table.length; i++) {
                table[i] = i;
                for (int bit = 0; bit < 8; bit++) {
                    table[i] = table[i] >>> 1 ^ (table[i] & 1) * 0xedb88320;
                }
            }
            data = bytes(64 * n);
            out = new int[n];
        }

        int at(int i) {
            int crc = -1;
            for (int k = 0; k < 64; k++) {
                crc = table[(crc ^ data[64 * i + k]) & 255] ^ crc >>> 8;
            }
            return ~crc;
        }

        @Override
        public void run() {
            out[getGlobalId()] = at(getGlobalId());
        }

        Job job() {
            return Job.of(this, out, this::at);
        }
    }

    /** The place of each key in a sorted array. */
    static final class BinarySearch extends Kernel {
        final int[] sorted = ints(1 << 20, 1 << 30);
        final int[] keys;
        final int[] out;

        BinarySearch(int n) {
            Arrays.sort(sorted);
            keys = ints(n, 1 << 30);
            out = new int[n];
        }

        int at(int i) {
            int low = 0;
            int high = sorted.length;
            while (low < high) {
                int middle = (low + high) / 2;
                if (sorted[middle] < keys[i]) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }

        @Override
        public void run() {
            out[getGlobalId()] = at(getGlobalId());
        }

        Job job() {
            return Job.of(this, out, this::at);
        }
    }

    /** Counts random points that fall in a circle, with a generator in each work-item. */
    static final class MonteCarlo extends Kernel {
        final int[] out;

        MonteCarlo(int n) {
            out = new int[n];
        }

        int at(int i) {
            int state = 2 * i + 1;
            int hits = 0;
            for (int k = 0; k < 1000; k++) {
                state ^= state << 13;
                state ^= state >>> 17;
                state ^= state << 5;
                int x = state & 0x7fff;
                int y = state >>> 17;
                if (x * x + y * y < 1 << 30) {
                    hits++;
                }
            }
            return hits;
        }

        @Override
        public void run() {
            out[getGlobalId()] = at(getGlobalId());
        }

        Job job() {
            return Job.of(this, out, this::at);
        }
    }

    /** How much of a pattern matches at each place in a text of four letters. */
    static final class TextSearch extends Kernel {
        final byte[] pattern = bytes(16);
        final byte[] text;
        final int[] out;

        TextSearch(int n) {
            text = bytes(n + pattern.length);
            out = new int[n];
        }

        int at(int i) {
            int matched = 0;
            while (matched < pattern.length && ((text[i + matched] ^ pattern[matched]) & 3) == 0) {
                matched++;
            }
            return matched;
        }

        @Override
        public void run() {
            out[getGlobalId()] = at(getGlobalId());
        }

        Job job() {
            return Job.of(this, out, this::at);
        }
    }
}
