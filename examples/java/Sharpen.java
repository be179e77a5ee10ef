import bc2cl.Parallel;
import bc2cl.Scope;
import java.util.Arrays;

/**
 * An unsharp mask as five kernels. In a scope, only the two pictures cross the bus.
 *
 * <p>usage: scripts/demo Sharpen PHOTO [OUTPUT.png]
 */
public final class Sharpen {
    private static final float[] WEIGHTS = {1 / 16f, 4 / 16f, 6 / 16f, 4 / 16f, 1 / 16f};

    private final int width;
    private final int height;
    private final int[] pixels;
    private final int[] result;
    /** Each has the red plane, then the green and the blue. */
    private final float[] planes;
    private final float[] across;
    private final float[] blurred;

    /** Calls a body for all x and y, in one way or another. */
    interface Looper {
        void forEach(int width, int height, Parallel.Body2 body);
    }

    Sharpen(int width, int height, int[] pixels) {
        this.width = width;
        this.height = height;
        this.pixels = pixels;
        result = new int[pixels.length];
        planes = new float[3 * pixels.length];
        across = new float[planes.length];
        blurred = new float[planes.length];
    }

    int[] inSteps(Looper looper) {
        looper.forEach(width, height, this::split);
        looper.forEach(width, 3 * height, this::blurAcross);
        looper.forEach(width, 3 * height, this::blurDown);
        looper.forEach(width, 3 * height, this::addDetail);
        looper.forEach(width, height, this::join);
        return result;
    }

    @SuppressWarnings("try")
    int[] inScope() {
        try (Scope scope = Scope.keep(pixels, result).scratch(planes, across, blurred)) {
            return inSteps(Parallel::forEach);
        }
    }

    private void split(int x, int y) {
        int i = y * width + x;
        planes[i] = pixels[i] >> 16 & 255;
        planes[i + pixels.length] = pixels[i] >> 8 & 255;
        planes[i + 2 * pixels.length] = pixels[i] & 255;
    }

    private void blurAcross(int x, int row) {
        float sum = 0;
        for (int tap = 0; tap < WEIGHTS.length; tap++) {
            sum += WEIGHTS[tap] * planes[row * width + clamp(x + tap - 2, width)];
        }
        across[row * width + x] = sum;
    }

    private void blurDown(int x, int row) {
        int top = row / height * height;
        float sum = 0;
        for (int tap = 0; tap < WEIGHTS.length; tap++) {
            sum += WEIGHTS[tap] * across[(top + clamp(row - top + tap - 2, height)) * width + x];
        }
        blurred[row * width + x] = sum;
    }

    private void addDetail(int x, int row) {
        int i = row * width + x;
        planes[i] += 2 * (planes[i] - blurred[i]);
    }

    private void join(int x, int y) {
        int i = y * width + x;
        result[i] = pixels[i] & 0xff000000 | level(i) << 16 | level(i + pixels.length) << 8
                | level(i + 2 * pixels.length);
    }

    private int level(int i) {
        return clamp((int) (planes[i] + 0.5f), 256);
    }

    private static int clamp(int value, int limit) {
        return Math.max(0, Math.min(value, limit - 1));
    }

    private static void loopInJava(int width, int height, Parallel.Body2 body) {
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                body.accept(x, y);
            }
        }
    }

    public static void main(String[] arguments) {
        String output = Picture.filtered(arguments, "sharp.png", "Sharpen PHOTO [OUTPUT.png]");
        Picture picture = Picture.read(arguments[0]);
        Sharpen device = new Sharpen(picture.width, picture.height, picture.pixels);
        Sharpen java = new Sharpen(picture.width, picture.height, picture.pixels);
        new Race(device::inScope).against("one thread", () -> java.inSteps(Sharpen::loopInJava))
                .check(Arrays.equals(device.result, java.result));
        System.arraycopy(device.result, 0, picture.pixels, 0, picture.pixels.length);
        picture.writePng(output);
    }
}
