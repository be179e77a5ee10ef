package workloads;

import static common.Data.floats;
import static common.Data.ints;

import com.aparapi.Kernel;
import java.util.Arrays;

/** Further workloads, in floating point. */
final class Numerical {
    private Numerical() {
    }

    /** A matrix in compressed rows, times a vector: indices that come from data. */
    static final class SparseProduct extends Kernel {
        final int[] starts, columns;
        final float[] values, vector;
        final float[] out;

        SparseProduct(int n) {
            starts = new int[n + 1];
            Arrays.setAll(starts, row -> 8 * row + row % 5);
            columns = ints(starts[n], n);
            values = floats(starts[n]);
            vector = floats(n);
            out = new float[n];
        }

        float at(int i) {
            float sum = 0;
            for (int k = starts[i]; k < starts[i + 1]; k++) {
                sum += values[k] * vector[columns[k]];
            }
            return sum;
        }

        @Override
        public void run() {
            out[getGlobalId()] = at(getGlobalId());
        }

        Job job() {
            return Job.of(this, out, this::at);
        }
    }

    /** The inner step of k-means: the distance to the nearest of 64 centres in 8 dimensions. */
    static final class NearestCentre extends Kernel {
        final float[] centres = floats(64 * 8);
        final float[] points;
        final float[] out;

        NearestCentre(int n) {
            points = floats(8 * n);
            out = new float[n];
        }

        float at(int i) {
            float best = 1e9f;
            for (int centre = 0; centre < 64; centre++) {
                float sum = 0;
                for (int axis = 0; axis < 8; axis++) {
                    float difference = points[8 * i + axis] - centres[8 * centre + axis];
                    sum += difference * difference;
                }
                best = min(best, sum);
            }
            return best;
        }

        @Override
        public void run() {
            out[getGlobalId()] = at(getGlobalId());
        }

        Job job() {
            return Job.of(this, out, this::at);
        }
    }

    /** The magnitudes of a discrete Fourier transform, summed directly. */
    static final class Fourier extends Kernel {
        final int size;
        final float[] signal;
        final float[] out;

        Fourier(int n) {
            size = n;
            signal = floats(n);
            out = new float[n];
        }

        float at(int i) {
            float real = 0;
            float imaginary = 0;
            for (int k = 0; k < size; k++) {
                float angle = 6.2831855f * (i * k % size) / size;
                real += (signal[k] - 0.5f) * cos(angle);
                imaginary += (signal[k] - 0.5f) * sin(angle);
            }
            return sqrt(real * real + imaginary * imaginary);
        }

        @Override
        public void run() {
            out[getGlobalId()] = at(getGlobalId());
        }

        Job job() {
            return Job.of(this, out, this::at);
        }
    }

    /** A square matrix, read by columns and written by rows. */
    static final class Transpose extends Kernel {
        final int side;
        final float[] matrix;
        final float[] out;

        Transpose(int n) {
            side = (int) Math.sqrt(n);
            matrix = floats(n);
            out = new float[n];
        }

        float at(int i) {
            return matrix[i % side * side + i / side];
        }

        @Override
        public void run() {
            out[getGlobalId()] = at(getGlobalId());
        }

        Job job() {
            return Job.of(this, out, this::at);
        }
    }

    /** Many steps of an oscillator, in double precision. */
    static final class Pendulum extends Kernel {
        final float[] starts;
        final float[] out;

        Pendulum(int n) {
            starts = floats(n);
            out = new float[n];
        }

        float at(int i) {
            double x = starts[i];
            double speed = 0;
            for (int step = 0; step < 500; step++) {
                speed -= 0.01 * (x - x * x * x / 6);
                x += 0.01 * speed;
            }
            return (float) x;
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
