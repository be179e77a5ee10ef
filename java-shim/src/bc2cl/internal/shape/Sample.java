package bc2cl.internal.shape;

/** Picks the elements of a long array from which its shape is guessed. */
final class Sample {
    /** A shorter array is walked in less time than a wrong guess would cost. */
    static final int LONG_ARRAY = 1 << 15;

    private static final int SIZE = 1 << 9;

    private Sample() {}

    /**
     * The first and the last element, and one from each of the equal parts between them. Its place
     * in the part varies, so that a pattern that repeats is not missed.
     */
    static Object[] of(Object[] elements) {
        Object[] sample = new Object[SIZE + 2];
        int part = (elements.length - 2) / SIZE;
        for (int i = 0; i < SIZE; i++) {
            sample[i + 1] = elements[1 + i * part + (i * 0x9E3779B9 >>> Byte.SIZE) % part];
        }
        sample[0] = elements[0];
        sample[SIZE + 1] = elements[elements.length - 1];
        return sample;
    }
}
