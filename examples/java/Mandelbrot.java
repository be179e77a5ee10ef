import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Draws a corner of the Mandelbrot set.
 *
 * <p>usage: scripts/demo Mandelbrot [PICTURE.png [WIDTH]]
 */
public final class Mandelbrot extends Kernel {
    private static final int LIMIT = 500;

    /** Objects like these cost nothing on the device: they become plain variables. */
    private static final class Complex {
        final float real;
        final float imaginary;

        Complex(float real, float imaginary) {
            this.real = real;
            this.imaginary = imaginary;
        }

        Complex squarePlus(Complex c) {
            return new Complex(real * real - imaginary * imaginary + c.real,
                    2 * real * imaginary + c.imaginary);
        }

        float norm() {
            return real * real + imaginary * imaginary;
        }
    }

    private final Picture picture;

    private Mandelbrot(Picture picture) {
        this.picture = picture;
    }

    /** The kernel: each work-item colours one pixel. */
    @Override
    public void run() {
        int x = getGlobalId(0);
        int y = getGlobalId(1);
        picture.pixels[y * picture.width + x] = colour(x, y);
    }

    private int colour(int x, int y) {
        float pixelSize = 0.012f / picture.width;
        Complex c = new Complex(-0.7513f + x * pixelSize, 0.1093f + y * pixelSize);
        Complex z = c;
        int steps = 0;
        while (steps < LIMIT && z.norm() < 4) {
            z = z.squarePlus(c);
            steps++;
        }
        float t = (float) Math.sqrt((float) steps / LIMIT);
        float u = 1 - t;
        return Picture.OPAQUE | (int) (2400 * u * t * t * t) << 16
                | (int) (3800 * u * u * t * t) << 8 | (int) (2200 * u * u * u * t);
    }

    public static void main(String[] arguments) {
        String output = Picture.output(arguments, 0, "mandelbrot.png");
        int width = Race.size(arguments, 1, 1280);
        Picture picture = new Picture(width, Math.max(width * 9 / 16, 1));
        Mandelbrot kernel = new Mandelbrot(picture);

        int[] expected = new int[picture.pixels.length];
        IntUnaryOperator pixel = i -> kernel.colour(i % width, i / width);
        new Race(kernel, () -> kernel.execute(Range.create2D(width, picture.height)))
                .against("one thread", () -> Arrays.setAll(expected, pixel))
                .against("all cores", () -> Arrays.parallelSetAll(expected, pixel))
                .check(Arrays.equals(picture.pixels, expected));
        picture.writePng(output);
    }
}
