import com.aparapi.Kernel;
import com.aparapi.Range;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/**
 * Draws a corner of the Mandelbrot set on the best device, and again in plain Java.
 *
 * <p>usage: java -cp bc2cl.jar Mandelbrot.java [PICTURE.png]
 */
public final class Mandelbrot extends Kernel {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;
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

    private final int[] pixels = new int[WIDTH * HEIGHT];

    /** The kernel: each work-item colours one pixel. */
    @Override
    public void run() {
        int x = getGlobalId(0);
        int y = getGlobalId(1);
        pixels[y * WIDTH + x] = colour(x, y);
    }

    private static int colour(int x, int y) {
        float pixelSize = 0.012f / WIDTH;
        Complex c = new Complex(-0.7513f + x * pixelSize, 0.1093f + y * pixelSize);
        Complex z = c;
        int steps = 0;
        while (steps < LIMIT && z.norm() < 4) {
            z = z.squarePlus(c);
            steps++;
        }
        float t = (float) Math.sqrt((float) steps / LIMIT);
        float u = 1 - t;
        return (int) (2400 * u * t * t * t) << 16 | (int) (3800 * u * u * t * t) << 8
                | (int) (2200 * u * u * u * t);
    }

    /** The best of three calls, since the first includes compiling. */
    private static double millis(Runnable draw) {
        long best = Long.MAX_VALUE;
        for (int i = 0; i < 3; i++) {
            long start = System.nanoTime();
            draw.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e6;
    }

    public static void main(String[] args) throws IOException {
        Mandelbrot kernel = new Mandelbrot();
        double onDevice = millis(() -> kernel.execute(Range.create2D(WIDTH, HEIGHT)));
        System.out.println("Device: " + kernel.getTargetDevice().getShortDescription());
        System.out.printf("%-26s %8.1f ms%n", "The kernel", onDevice);

        int[] expected = new int[WIDTH * HEIGHT];
        System.out.printf("%-26s %8.1f ms%n", "Plain Java, one thread",
                millis(() -> Arrays.setAll(expected, i -> colour(i % WIDTH, i / WIDTH))));
        System.out.printf("%-26s %8.1f ms%n", "Plain Java, all cores",
                millis(() -> Arrays.parallelSetAll(expected, i -> colour(i % WIDTH, i / WIDTH))));
        long differing = IntStream.range(0, expected.length)
                .filter(i -> expected[i] != kernel.pixels[i]).count();
        System.out.println("Pixels that differ from plain Java's: " + differing);

        File file = new File(args.length > 0 ? args[0] : "mandelbrot.png");
        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, WIDTH, HEIGHT, kernel.pixels, 0, WIDTH);
        if (!ImageIO.write(image, "png", file)) {
            throw new IOException("could not write " + file);
        }
        System.out.println("Wrote " + file);
        System.exit(differing == 0 ? 0 : 1);
    }
}
