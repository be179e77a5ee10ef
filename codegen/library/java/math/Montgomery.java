package java.math;

/**
 * Powers modulo an odd number, by Montgomery's multiplication and a sliding window.
 *
 * <p>A work-item's memory is slow beside its registers, so a word that is loaded is multiplied by a
 * block of eight. All numbers are in one array, with the lowest word first, and are known by where
 * they start. Those that come and go are magnitudes, with the highest word first.
 */
final class Montgomery {
    private static final int BLOCK = 8;
    private static final int WINDOW_BITS = 4;
    private static final int ODD_POWERS = 1 << WINDOW_BITS - 1;
    private static final long WORD = 0xffffffffL;

    /** The block that turns the modulus's lowest block into -1. */
    private static final int INVERSE = 0;
    /** Two blocks, whose first is what the modulus is multiplied by. */
    private static final int QUOTIENT = INVERSE + BLOCK;
    private static final int MODULUS = QUOTIENT + 2 * BLOCK;

    private final int length;
    private final int result;
    private final int powers;
    /** Twice the length, and a word. */
    private final int product;
    private final int[] words;

    Montgomery(int length) {
        this.length = length;
        result = MODULUS + length;
        powers = result + length;
        product = powers + ODD_POWERS * length;
        words = new int[product + 2 * length + 1];
    }

    /** In words. The numbers are kept multiplied by two to the power of that many words' bits. */
    static int lengthFor(int[] modulus) {
        return modulus.length + BLOCK - 1 & -BLOCK;
    }

    /** The base has been multiplied as {@link #lengthFor} says, and the result is not. */
    int[] power(int[] base, int[] exponent, int[] modulus) {
        load(modulus, MODULUS);
        load(base, powers);
        invert();
        multiply(powers, powers, result);
        for (int i = 1; i < ODD_POWERS; i++) {
            multiply(powers + (i - 1) * length, result, powers + i * length);
        }
        int highest = 32 * exponent.length - 1 - Integer.numberOfLeadingZeros(exponent[0]);
        for (int high = highest; high >= 0;) {
            int low = bit(exponent, high) == 0 ? high : Math.max(high - WINDOW_BITS + 1, 0);
            while (low < high && bit(exponent, low) == 0) {
                low++;
            }
            int window = 0;
            for (int i = high; i >= low; i--) {
                window = 2 * window + bit(exponent, i);
            }
            int factor = powers + window / 2 * length;
            if (high == highest) {
                System.arraycopy(words, factor, words, result, length);
            }
            // A square for each bit, and then the window's power.
            for (int i = high; high != highest && i >= low - (window & 1); i--) {
                multiply(result, i >= low ? result : factor, result);
            }
            high = low - 1;
        }
        clear(powers, length);
        words[powers] = 1;
        multiply(result, powers, result);
        return magnitude(result);
    }

    private static int bit(int[] magnitude, int index) {
        return magnitude[magnitude.length - 1 - (index >> 5)] >>> index & 1;
    }

    private void load(int[] magnitude, int target) {
        for (int i = 0; i < magnitude.length; i++) {
            words[target + i] = magnitude[magnitude.length - 1 - i];
        }
    }

    private int[] magnitude(int number) {
        int count = length;
        while (count > 0 && words[number + count - 1] == 0) {
            count--;
        }
        int[] magnitude = new int[count];
        for (int i = 0; i < count; i++) {
            magnitude[i] = words[number + count - 1 - i];
        }
        return magnitude;
    }

    private void clear(int first, int count) {
        for (int i = 0; i < count; i++) {
            words[first + i] = 0;
        }
    }

    /** Each word of the inverse clears one of {@code 1 + inverse * modulus}, in the product. */
    private void invert() {
        int lowest = words[MODULUS];
        int reciprocal = lowest;
        for (int rightBits = 3; rightBits < 32; rightBits *= 2) {
            reciprocal *= 2 - lowest * reciprocal;
        }
        words[product] = 1;
        for (int i = 0; i < BLOCK; i++) {
            words[INVERSE + i] = -reciprocal * words[product + i];
            long sum = 0;
            for (int j = i; j < BLOCK; j++) {
                sum = (sum >>> 32) + word(product + j) + word(INVERSE + i) * word(MODULUS + j - i);
                words[product + j] = (int) sum;
            }
        }
    }

    private long word(int index) {
        return words[index] & WORD;
    }

    /** The target may be either factor. */
    private void multiply(int left, int right, int target) {
        clear(product, 2 * length + 1);
        for (int sum = product; sum < product + length; sum += BLOCK) {
            int carry = addProduct(sum, left, length, right + sum - product);
            clear(QUOTIENT, BLOCK);
            addProduct(QUOTIENT, sum, BLOCK, INVERSE);
            words[sum + length + BLOCK] = carry + addProduct(sum, MODULUS, length, QUOTIENT);
        }
        int high = product + length;
        long difference = 0;
        for (int i = 0; i < length; i++) {
            difference = (difference >> 32) + word(high + i) - word(MODULUS + i);
            words[target + i] = (int) difference;
        }
        if ((difference >> 32) + words[high + length] < 0) {
            for (int i = 0; i < length; i++) {
                words[target + i] = words[high + i];
            }
        }
    }

    /** Adds a number times a block to as many words of a sum and a block more. Gives the carry. */
    private int addProduct(int sum, int number, int count, int block) {
        int[] all = words;
        long factor0 = word(block);
        long factor1 = word(block + 1);
        long factor2 = word(block + 2);
        long factor3 = word(block + 3);
        long factor4 = word(block + 4);
        long factor5 = word(block + 5);
        long factor6 = word(block + 6);
        long factor7 = word(block + 7);
        int carry0 = 0;
        int carry1 = 0;
        int carry2 = 0;
        int carry3 = 0;
        int carry4 = 0;
        int carry5 = 0;
        int carry6 = 0;
        int carry7 = 0;
        for (int i = 0; i < count + BLOCK; i++) {
            long digit = i < count ? all[number + i] & WORD : 0;
            long column = digit * factor0 + (carry0 & WORD) + (all[sum + i] & WORD);
            all[sum + i] = (int) column;
            column = digit * factor1 + (carry1 & WORD) + (column >>> 32);
            carry0 = (int) column;
            column = digit * factor2 + (carry2 & WORD) + (column >>> 32);
            carry1 = (int) column;
            column = digit * factor3 + (carry3 & WORD) + (column >>> 32);
            carry2 = (int) column;
            column = digit * factor4 + (carry4 & WORD) + (column >>> 32);
            carry3 = (int) column;
            column = digit * factor5 + (carry5 & WORD) + (column >>> 32);
            carry4 = (int) column;
            column = digit * factor6 + (carry6 & WORD) + (column >>> 32);
            carry5 = (int) column;
            column = digit * factor7 + (carry7 & WORD) + (column >>> 32);
            carry6 = (int) column;
            carry7 = (int) (column >>> 32);
        }
        return carry0;
    }
}
