import bc2cl.Builtins;
import bc2cl.Parallel;
import bc2cl.Scope;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The decoding loop of a Llama-style transformer, with 8-bit weights and activations. The weights
 * are seeded, so the tokens mean nothing, but the work is that of a trained model. One scope keeps
 * it all on the device, where a token's calls are queued and only the choice of the next one waits.
 *
 * <p>usage: scripts/demo Llama [small | large] [TOKENS]
 */
public final class Llama {
    private static final int HEAD = 64;
    private static final int HEADS_PER_KEY = 4;
    /** An activation of 1 as a byte. */
    private static final float UNIT = 32;
    private static final int USUAL_TOKENS = 32;
    /** A shorter run than usual is only a trial, and gets none. */
    private static final int WARM_UP_SECONDS = 8;
    private static final long PROGRESS_NANOS = 2_000_000_000;

    private final Model model;
    private final Loops loops;
    private final int width;
    private final int keyWidth;
    private final int[] tokens;
    /** The cosine and sine by which each position turns each pair of a head. */
    private final float[] turns;
    /** For each layer: the keys and then the values, of one position after another. */
    private final float[][] caches;
    private final float[] state;
    /** The state as bytes, at a scale that the norm cancels. */
    private final byte[] input;
    private final float[] queries;
    private final float[] attention;
    private final byte[] blended;
    private final byte[] hidden;
    private final float[] logits;

    /** The only difference between the two runs. */
    interface Loops {
        void forEach(int count, IntConsumer body);

        int argMax(float[] values);
    }

    static final class OnDevice implements Loops {
        @Override
        public void forEach(int count, IntConsumer body) {
            Parallel.forEach(count, body);
        }

        @Override
        public int argMax(float[] values) {
            return Parallel.floats(values.length, i -> values[i]).argMax();
        }
    }

    static final class Streams implements Loops {
        @Override
        public void forEach(int count, IntConsumer body) {
            IntStream.range(0, count).parallel().forEach(body);
        }

        @Override
        public int argMax(float[] values) {
            return IntStream.range(0, values.length).parallel()
                    .reduce((best, i) -> values[i] > values[best] ? i : best).getAsInt();
        }
    }

    /** Rows of bytes, each with a scale that leaves the variance of a product near 1. */
    static final class Matrix {
        final int columns;
        final byte[] weights;
        final float[] scales;

        Matrix(int rows, int columns, long seed) {
            this.columns = columns;
            weights = new byte[rows * columns];
            scales = new float[rows];
            IntStream.range(0, rows).parallel().forEach(row -> {
                for (int i = row * columns; i < (row + 1) * columns; i++) {
                    weights[i] = (byte) (Builtins.randomBelow(seed, i, 255) - 127);
                }
                scales[row] = (1 + Builtins.randomFloat(~seed, row)) / 110
                        / (float) Math.sqrt(columns);
            });
        }

        /** Integers may be added in any order, so a device can share the loop among threads. */
        float times(int row, byte[] vector) {
            int sum = 0;
            for (int column = 0; column < columns; column++) {
                sum += weights[row * columns + column] * vector[column];
            }
            return sum * scales[row] / UNIT;
        }

        /** With the vector divided by its root mean square, which saves the calls of a norm. */
        float timesNormalised(int row, byte[] vector) {
            int sum = 0;
            int squares = 0;
            for (int column = 0; column < columns; column++) {
                sum += weights[row * columns + column] * vector[column];
                squares += vector[column] * vector[column];
            }
            return sum * scales[row] / (float) Math.sqrt((float) squares / columns + 1e-5f);
        }
    }

    /** The gains of its two norms are taken to be part of the matrices that follow them. */
    static final class Layer {
        final Matrix attend;
        final Matrix mix;
        final Matrix gate;
        final Matrix up;
        final Matrix down;
        /** About the size of the state's elements here, which grows with the depth. */
        final float spread;

        Layer(int width, int number) {
            long seed = 1 + 5 * number;
            spread = (float) Math.sqrt(1 + number);
            attend = new Matrix(width + 2 * width / HEADS_PER_KEY, width, seed);
            mix = new Matrix(width, width, seed + 1);
            gate = new Matrix(4 * width, width, seed + 2);
            up = new Matrix(4 * width, width, seed + 3);
            down = new Matrix(width, 4 * width, seed + 4);
        }

        long size() {
            return (long) attend.weights.length + mix.weights.length + 3L * up.weights.length;
        }
    }

    static final class Model {
        /** Turns a token into a state, and a state into logits. */
        final Matrix words;
        final Layer[] layers;

        Model(int width, int depth, int vocabulary) {
            words = new Matrix(vocabulary, width, 0);
            layers = new Layer[depth];
            for (int i = 0; i < depth; i++) {
                layers[i] = new Layer(width, i);
                System.out.print(".");
            }
        }

        long size() {
            return words.weights.length + layers.length * layers[0].size();
        }
    }

    Llama(Model model, int count, Loops loops) {
        this.model = model;
        this.loops = loops;
        width = model.words.columns;
        keyWidth = width / HEADS_PER_KEY;
        tokens = new int[count];
        turns = new float[count * HEAD];
        for (int i = 0; i < turns.length; i += 2) {
            double angle = i / HEAD * Math.pow(500_000, -(double) (i % HEAD) / HEAD);
            turns[i] = (float) Math.cos(angle);
            turns[i + 1] = (float) Math.sin(angle);
        }
        caches = new float[model.layers.length][count * 2 * keyWidth];
        state = new float[width];
        input = new byte[width];
        queries = new float[width];
        attention = new float[width / HEAD * count];
        blended = new byte[width];
        hidden = new byte[4 * width];
        logits = new float[model.words.scales.length];
    }

    void decode() {
        long shownAt = System.nanoTime();
        for (int position = 0; position < tokens.length; position++) {
            tokens[position] = next(position > 0 ? tokens[position - 1] : 1, position);
            if (System.nanoTime() - shownAt > PROGRESS_NANOS) {
                System.out.printf("(%d of %d)", position + 1, tokens.length);
                shownAt = System.nanoTime();
            }
        }
    }

    private int next(int token, int position) {
        Matrix words = model.words;
        loops.forEach(width, i -> {
            input[i] = words.weights[token * width + i];
            state[i] = input[i] * words.scales[token];
        });
        for (int i = 0; i < caches.length; i++) {
            attend(model.layers[i], caches[i], position);
            feedForward(model.layers[i]);
        }
        loops.forEach(logits.length, word -> logits[word] = words.timesNormalised(word, input));
        return loops.argMax(logits);
    }

    private void attend(Layer layer, float[] cache, int position) {
        loops.forEach(width / 2 + keyWidth, pair -> project(layer, 2 * pair, cache, position));
        loops.forEach(attention.length, i -> attention[i] = weigh(i, cache, position));
        loops.forEach(width, i -> blended[i] = toByte(blend(i, cache, position)));
        addToState(layer.mix, blended, layer.spread);
    }

    private void feedForward(Layer layer) {
        loops.forEach(hidden.length, row -> {
            float gate = layer.gate.timesNormalised(row, input);
            hidden[row] = toByte(gate / (1 + exp(-gate)) * layer.up.timesNormalised(row, input));
        });
        addToState(layer.down, hidden, layer.spread);
    }

    private void addToState(Matrix matrix, byte[] vector, float spread) {
        loops.forEach(width, row -> {
            state[row] += matrix.times(row, vector);
            input[row] = toByte(state[row] / spread);
        });
    }

    /** A pair of a query, a key or a value. The first two are turned by their position. */
    private void project(Layer layer, int row, float[] cache, int position) {
        float x = layer.attend.timesNormalised(row, input);
        float y = layer.attend.timesNormalised(row + 1, input);
        boolean isValue = row >= width + keyWidth;
        float cos = isValue ? 1 : turns[position * HEAD + row % HEAD];
        float sin = isValue ? 0 : turns[position * HEAD + (row + 1) % HEAD];
        store(row, x * cos - y * sin, cache, position);
        store(row + 1, x * sin + y * cos, cache, position);
    }

    private void store(int row, float element, float[] cache, int position) {
        if (row < width) {
            queries[row] = element;
        } else {
            cache[position * 2 * keyWidth + row - width] = element;
        }
    }

    /** How much one head attends to one position so far, before the division of the softmax. */
    private float weigh(int i, float[] cache, int position) {
        int head = i / tokens.length;
        int past = i % tokens.length;
        if (past > position) {
            return 0;
        }
        float score = 0;
        for (int k = 0; k < HEAD; k++) {
            score += queries[head * HEAD + k]
                    * cache[past * 2 * keyWidth + head / HEADS_PER_KEY * HEAD + k];
        }
        return exp(Math.max(-60, Math.min(score / (float) Math.sqrt(HEAD), 60)));
    }

    /** One element of a head's weighted mean of the values so far. */
    private float blend(int i, float[] cache, int position) {
        int head = i / HEAD;
        int column = keyWidth + head / HEADS_PER_KEY * HEAD + i % HEAD;
        float sum = 0;
        float total = 0;
        for (int past = 0; past <= position; past++) {
            float weight = attention[head * tokens.length + past];
            sum += weight * cache[past * 2 * keyWidth + column];
            total += weight;
        }
        return sum / total;
    }

    private static byte toByte(float activation) {
        return (byte) Math.max(-127, Math.min(Math.round(activation * UNIT), 127));
    }

    /** StrictMath gives the JVM's bits on a device. */
    private static float exp(float power) {
        return (float) StrictMath.exp(power);
    }

    /** The large model has the sizes of Llama 3.2 1B. */
    private static Model modelOf(String size) {
        if (!size.equals("small") && !size.equals("large")) {
            System.err.println("usage: Llama [small | large] [TOKENS]");
            System.exit(2);
        }
        if (size.equals("large") && Runtime.getRuntime().maxMemory() < 1_600_000_000) {
            System.err.println("The large model needs more heap: set JAVA_TOOL_OPTIONS=-Xmx2g");
            System.exit(2);
        }
        System.out.print("Seeding the weights");
        Model model = size.equals("large") ? new Model(2048, 16, 128_256)
                : new Model(512, 6, 16_384);
        System.out.printf(Locale.ROOT, " %,d%n", model.size());
        return model;
    }

    @SuppressWarnings("try")
    public static void main(String[] arguments) {
        int count = Math.min(Race.size(arguments, 1, USUAL_TOKENS), 8192);
        Model model = modelOf(arguments.length > 0 ? arguments[0] : "small");
        Llama device = new Llama(model, count, new OnDevice());
        Llama java = new Llama(model, count, new Streams());
        Race race;
        try (Scope scope = Scope.keep(device)) {
            race = new Race(device::decode, count < USUAL_TOKENS ? 0 : WARM_UP_SECONDS);
        }
        double millis = race.kernelMillis / count;
        System.out.printf(Locale.ROOT, "That is %.2f ms for each of %d tokens,"
                + " or %.1f GB of weights a second%n", millis, count, model.size() / millis / 1e6);
        race.against("all cores", java::decode).check(
                Arrays.equals(device.tokens, java.tokens)
                        && Arrays.equals(device.logits, java.logits));
    }
}
