import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Turns a photograph into a painting, with Kuwahara's filter: of the four squares that have a pixel
 * as a corner, the one whose brightness varies least gives it its mean colour.
 *
 * <p>usage: scripts/demo OilPaint PHOTO [PAINTING.png [BRUSH_SIZE]]
 */
public final class OilPaint extends Kernel {
    private final Picture photo;
    private final Picture painting;
    private final int brush;

    private record Square(float variance, int colour) {
        Square calmer(Square other) {
            return other.variance < variance ? other : this;
        }
    }

    private OilPaint(Picture photo, int brush) {
        this.photo = photo;
        this.brush = brush;
        painting = new Picture(photo.width, photo.height);
    }

    /** The kernel: each work-item paints one pixel. */
    @Override
    public void run() {
        int x = getGlobalId(0);
        int y = getGlobalId(1);
        painting.pixels[y * painting.width + x] = paint(x, y);
    }

    private int paint(int x, int y) {
        Square best = square(x, y).calmer(square(x - brush, y))
                .calmer(square(x, y - brush)).calmer(square(x - brush, y - brush));
        return at(x, y) & Picture.OPAQUE | best.colour;
    }

    private Square square(int left, int top) {
        int red = 0;
        int green = 0;
        int blue = 0;
        float squares = 0;
        for (int y = top; y <= top + brush; y++) {
            for (int x = left; x <= left + brush; x++) {
                int pixel = at(x, y);
                int brightness = (pixel >> 16 & 0xff) + (pixel >> 8 & 0xff) + (pixel & 0xff);
                red += pixel >> 16 & 0xff;
                green += pixel >> 8 & 0xff;
                blue += pixel & 0xff;
                squares += brightness * brightness;
            }
        }
        int count = (brush + 1) * (brush + 1);
        float mean = (float) (red + green + blue) / count;
        return new Square(squares / count - mean * mean,
                red / count << 16 | green / count << 8 | blue / count);
    }

    /** The edge goes on for ever. */
    private int at(int x, int y) {
        int row = Math.min(Math.max(y, 0), photo.height - 1);
        return photo.pixels[row * photo.width + Math.min(Math.max(x, 0), photo.width - 1)];
    }

    public static void main(String[] arguments) {
        String output = Picture.filtered(arguments, "painting.png",
                "OilPaint PHOTO [PAINTING.png [BRUSH_SIZE]]");
        Picture photo = Picture.read(arguments[0]);
        OilPaint kernel = new OilPaint(photo, Race.size(arguments, 2, 5));

        int[] expected = new int[photo.pixels.length];
        IntUnaryOperator pixel = i -> kernel.paint(i % photo.width, i / photo.width);
        new Race(kernel, () -> kernel.execute(Range.create2D(photo.width, photo.height)))
                .against("all cores", () -> Arrays.parallelSetAll(expected, pixel))
                .check(Arrays.equals(kernel.painting.pixels, expected));
        kernel.painting.writePng(output);
    }
}
