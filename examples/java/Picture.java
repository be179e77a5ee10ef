import java.awt.image.BufferedImage;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Locale;
import javax.imageio.ImageIO;

/** Pixels as {@code 0xAARRGGBB}, row by row, and their way to and from a file. */
final class Picture {
    static final int OPAQUE = 0xff000000;

    final int width;
    final int height;
    final int[] pixels;

    Picture(int width, int height) {
        this.width = width;
        this.height = height;
        pixels = new int[Math.multiplyExact(width, height)];
    }

    /** Reads a PNG, JPEG, GIF or BMP file. */
    static Picture read(String path) {
        try {
            BufferedImage image = ImageIO.read(new File(path));
            if (image == null) {
                throw new IOException("it is no PNG, JPEG, GIF or BMP picture");
            }
            Picture picture = new Picture(image.getWidth(), image.getHeight());
            image.getRGB(0, 0, picture.width, picture.height, picture.pixels, 0, picture.width);
            return picture;
        } catch (IOException | RuntimeException failure) { // ImageIO throws both for damaged files
            System.err.println("Cannot read " + path + ": " + failure.getMessage());
            System.exit(1);
            return null;
        }
    }

    /** The PNG file that an argument names, or the default if there is no such argument. */
    static String output(String[] arguments, int index, String byDefault) {
        String path = index < arguments.length ? arguments[index] : byDefault;
        if (!path.toLowerCase(Locale.ROOT).endsWith(".png")) {
            System.err.println("'" + path + "' is the file to write, and must end in .png");
            System.exit(2);
        }
        return path;
    }

    /** The file to write, for a filter whose first two arguments are a photograph and that file. */
    static String filtered(String[] arguments, String byDefault, String usage) {
        if (arguments.length == 0) {
            System.err.println("usage: " + usage);
            System.exit(2);
        }
        String output = output(arguments, 1, byDefault);
        if (areOneFile(arguments[0], output)) {
            System.err.println("The result would replace " + output + "; name another file");
            System.exit(2);
        }
        return output;
    }

    /** Whether two paths lead to one file, through links too. */
    private static boolean areOneFile(String left, String right) {
        try {
            return Files.isSameFile(Paths.get(left), Paths.get(right));
        } catch (IOException absent) {
            return false;
        }
    }

    void writePng(String path) {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, width, height, pixels, 0, width);
        try (OutputStream file = new FileOutputStream(path)) {
            ImageIO.write(image, "png", file);
            System.out.println("Wrote " + path);
        } catch (IOException failure) {
            System.err.println("Cannot write " + failure.getMessage());
            System.exit(1);
        }
    }
}
