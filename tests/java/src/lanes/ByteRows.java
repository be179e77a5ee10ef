package lanes;

import bc2cl.Parallel;

/** Sums the same rows in integers and then in floats, and scales them. */
final class ByteRows {
    private ByteRows() {
    }

    public static void main(String[] arguments) {
        int width = 300 + arguments.length;
        byte[] matrix = new byte[1024 * width];
        float[] sums = new float[1024];
        Parallel.forEach(sums.length, row -> {
            int sum = 0;
            for (int k = 0; k < matrix.length / sums.length; k++) {
                sum += matrix[row * width + k];
            }
            sums[row] = sum;
        });
        Parallel.forEach(sums.length, row -> {
            float sum = 0;
            for (int k = 0; k < matrix.length / sums.length; k++) {
                sum += matrix[row * width + k];
            }
            sums[row] = sum;
        });
        Parallel.forEach(sums.length, row -> {
            for (int k = 0; k < width; k++) {
                matrix[row * width + k] *= 3;
            }
        });
    }
}
