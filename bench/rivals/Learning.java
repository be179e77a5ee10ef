package rivals;

import static common.Data.doubles;
import static common.Data.floats;
import static common.Data.onCores;
import static common.Data.sample;

import bc2cl.Scope;
import com.aparapi.Kernel;

/** Loops from machine learning. */
final class Learning {
    private Learning() {
    }

    static double layerNorm(Way way) {
        int rows = way.size(50021, 3001), width = 1000;
        float[] in = floats(rows * width), out = new float[in.length];
        float[] gain = floats(width), bias = floats(width);
        double millis = way.time(Scope.keep(in, out, gain, bias),
            () -> way.forEach(rows, row -> normalise(in, out, row * width, gain, bias)));
        float[] expected = new float[in.length];
        onCores(rows, row -> normalise(in, expected, row * width, gain, bias)).run();
        sample(in.length, 0, i -> expected[i], i -> out[i]);
        return millis;
    }

    private static void normalise(float[] in, float[] out, int start, float[] gain, float[] bias) {
        int width = gain.length;
        float mean = 0;
        for (int i = 0; i < width; i++) {
            mean += in[start + i];
        }
        mean /= width;
        float variance = 0;
        for (int i = 0; i < width; i++) {
            float deviation = in[start + i] - mean;
            variance += deviation * deviation;
        }
        float scale = 1 / (float) Math.sqrt(variance / width + 1e-5f);
        for (int i = 0; i < width; i++) {
            out[start + i] = (in[start + i] - mean) * scale * gain[i] + bias[i];
        }
    }

    /** A layer with a bias and ReLU. The weights have a row for each output. */
    private record Layer(int inputs, float[] weights, float[] bias) {
        float output(float[] batch, int row, int column) {
            float sum = bias[column];
            for (int k = 0; k < inputs; k++) {
                sum += batch[row * inputs + k] * weights[column * inputs + k];
            }
            return Math.max(sum, 0);
        }
    }

    static double dense(Way way) {
        int rows = way.size(5003, 501), inputs = way.size(1531, 389), outputs = way.size(2003, 397);
        float[] batch = floats(rows * inputs), out = new float[rows * outputs];
        float[] weights = floats(outputs * inputs), bias = floats(outputs);
        onCores(weights.length, i -> weights[i] -= 0.5f).run();
        Layer layer = new Layer(inputs, weights, bias);
        double millis = way.time(Scope.keep(batch, weights, bias, out),
            () -> way.forEach(rows, outputs, (row, column) ->
                out[row * outputs + column] = layer.output(batch, row, column)));
        sample(out.length, 0, i -> layer.output(batch, i / outputs, i % outputs), i -> out[i]);
        return millis;
    }

    /** The step of k-means that gives each point to its nearest centre. */
    private static final class Assignment extends Kernel {
        final int dimensions;
        final double[] points, centres;
        final int[] labels;

        Assignment(int count, int centreCount, int dimensions) {
            this.dimensions = dimensions;
            points = doubles(count * dimensions);
            centres = doubles(centreCount * dimensions);
            labels = new int[count];
        }

        double squaredDistance(int point, int centre) {
            double sum = 0;
            for (int k = 0; k < dimensions; k++) {
                double gap = points[point * dimensions + k] - centres[centre * dimensions + k];
                sum += gap * gap;
            }
            return sum;
        }

        int nearest(int point) {
            int best = 0;
            double least = Double.MAX_VALUE;
            for (int centre = 0; centre < centres.length / dimensions; centre++) {
                double distance = squaredDistance(point, centre);
                if (distance < least) {
                    least = distance;
                    best = centre;
                }
            }
            return best;
        }

        void assign(int point) {
            labels[point] = nearest(point);
        }

        @Override
        public void run() {
            assign(getGlobalId());
        }
    }

    static double clusters(Way way) {
        int count = way.size(1_000_003, 30_011);
        Assignment kernel = new Assignment(count, 50, 27);
        double millis = way.time(Scope.keep(kernel.points, kernel.centres, kernel.labels),
            () -> way.execute(kernel, count, kernel::assign));
        sample(count, 0, kernel::nearest, point -> kernel.labels[point]);
        kernel.dispose();
        return millis;
    }
}
