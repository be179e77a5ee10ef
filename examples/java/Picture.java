import java.awt.image.BufferedImage;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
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
        } catch (IOException failure) {
            System.err.println("Cannot read " + path + ": " + failure.getMessage());
            System.exit(1);
            return null;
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
