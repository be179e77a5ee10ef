import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;

/**
 * Mirrored balls on a chequered floor, in records and an interface. It needs Java 16.
 *
 * <p>usage: scripts/demo RayTracer [PICTURE.png [WIDTH]]
 */
public final class RayTracer extends Kernel {
    private static final int BOUNCES = 5;
    /** Rays along each side of a pixel. */
    private static final int SAMPLES = 3;
    private static final float MISS = Float.POSITIVE_INFINITY;
    private static final Vec SUN = new Vec(-0.6f, 0.7f, -0.4f).unit();

    record Vec(float x, float y, float z) {
        Vec plus(Vec other) {
            return new Vec(x + other.x, y + other.y, z + other.z);
        }

        Vec minus(Vec other) {
            return plus(other.times(-1));
        }

        Vec times(float factor) {
            return new Vec(x * factor, y * factor, z * factor);
        }

        float dot(Vec other) {
            return x * other.x + y * other.y + z * other.z;
        }

        Vec unit() {
            return times(1 / (float) Math.sqrt(dot(this)));
        }
    }

    record Ray(Vec origin, Vec direction) {}

    interface Shape {
        /** How far along the ray it is, or MISS. */
        float distance(Ray ray);

        Vec normal(Vec point);

        Vec colour(Vec point);

        /** The share of light that it reflects. */
        float shine();
    }

    record Ball(Vec centre, float radius, Vec paint, float shine) implements Shape {
        public float distance(Ray ray) {
            Vec offset = centre.minus(ray.origin);
            float along = offset.dot(ray.direction);
            float square = radius * radius - offset.dot(offset) + along * along;
            return square < 0 || along < 0 ? MISS : along - (float) Math.sqrt(square);
        }

        public Vec normal(Vec point) {
            return point.minus(centre).unit();
        }

        public Vec colour(Vec point) {
            return paint;
        }
    }

    record Floor(float shine) implements Shape {
        public float distance(Ray ray) {
            return ray.direction.y < 0 ? -ray.origin.y / ray.direction.y : MISS;
        }

        public Vec normal(Vec point) {
            return new Vec(0, 1, 0);
        }

        public Vec colour(Vec point) {
            boolean isDark = (Math.round(point.x) + Math.round(point.z)) % 2 == 0;
            float fade = 0.35f / (1 + point.dot(point) / 150);
            return new Vec(1, 0.97f, 0.9f).times(isDark ? 0.42f - fade : 0.42f + fade);
        }
    }

    private final Shape[] scene = {
        new Floor(0.2f),
        new Ball(new Vec(0, 1, 1), 1, new Vec(0.9f, 0.9f, 0.9f), 0.85f),
        new Ball(new Vec(-2, 0.7f, 0.2f), 0.7f, new Vec(0.9f, 0.08f, 0.04f), 0.15f),
        new Ball(new Vec(1.9f, 0.6f, -0.1f), 0.6f, new Vec(0.03f, 0.25f, 0.9f), 0.15f),
        new Ball(new Vec(-0.7f, 0.3f, -1), 0.3f, new Vec(1, 0.65f, 0.03f), 0.2f),
    };
    private final Picture picture;

    private RayTracer(Picture picture) {
        this.picture = picture;
    }

    /** The kernel: each work-item colours one pixel. */
    @Override
    public void run() {
        int x = getGlobalId(0);
        int y = getGlobalId(1);
        picture.pixels[y * picture.width + x] = pixel(x, y);
    }

    private int pixel(int x, int y) {
        Vec sum = new Vec(0, 0, 0);
        for (int i = 0; i < SAMPLES * SAMPLES; i++) {
            float right = (x + (i % SAMPLES + 0.5f) / SAMPLES) / picture.width - 0.5f;
            float up = 0.14f - (y + (i / SAMPLES + 0.5f) / SAMPLES) / picture.width;
            sum = sum.plus(trace(new Ray(new Vec(0, 1.5f, -6), new Vec(right, up, 0.95f).unit())));
        }
        Vec mean = sum.times(1f / (SAMPLES * SAMPLES));
        return Picture.OPAQUE | level(mean.x) << 16 | level(mean.y) << 8 | level(mean.z);
    }

    private Vec trace(Ray ray) {
        Vec light = new Vec(0, 0, 0);
        float weight = 1;
        for (int bounce = 0; bounce < BOUNCES; bounce++) {
            Shape shape = nearest(ray);
            if (shape == null) {
                float haze = 1 / (1 + 5 * ray.direction.y);
                return light.plus(new Vec(0.8f * haze, 0.2f + 0.65f * haze, 0.95f).times(weight));
            }
            Vec hit = ray.origin.plus(ray.direction.times(shape.distance(ray)));
            Vec normal = shape.normal(hit);
            Vec point = hit.plus(normal.times(1e-3f));
            float sun = nearest(new Ray(point, SUN)) == null ? Math.max(normal.dot(SUN), 0) : 0;
            float matt = weight * (1 - shape.shine());
            light = light.plus(shape.colour(hit).times(matt * (0.2f + sun)));
            weight *= shape.shine();
            ray = new Ray(point, ray.direction.minus(normal.times(2 * ray.direction.dot(normal))));
        }
        return light;
    }

    private Shape nearest(Ray ray) {
        Shape nearest = null;
        float least = MISS;
        for (Shape shape : scene) {
            float distance = shape.distance(ray);
            if (distance < least) {
                least = distance;
                nearest = shape;
            }
        }
        return nearest;
    }

    private static int level(float light) {
        return Math.min((int) (255 * (float) Math.sqrt(light)), 255);
    }

    public static void main(String[] arguments) {
        String output = Picture.output(arguments, 0, "rays.png");
        int width = Race.size(arguments, 1, 960);
        Picture picture = new Picture(width, Math.max(width / 2, 1));
        RayTracer kernel = new RayTracer(picture);

        int[] expected = new int[picture.pixels.length];
        new Race(kernel, () -> kernel.execute(Range.create2D(width, picture.height)))
                .against("all cores", () ->
                        Arrays.parallelSetAll(expected, i -> kernel.pixel(i % width, i / width)))
                .check(Arrays.equals(picture.pixels, expected));
        picture.writePng(output);
    }
}
