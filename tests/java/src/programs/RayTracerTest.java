package programs;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import support.Computation;

/** A ray tracer with records, interfaces, null for a miss, and recursion that returns objects. */
class RayTracerTest {
    private static final int SIDE = 48;

    record Vec3(double x, double y, double z) {
        static final Vec3 BLACK = new Vec3(0, 0, 0);

        Vec3 plus(Vec3 other) {
            return new Vec3(x + other.x, y + other.y, z + other.z);
        }

        Vec3 times(double factor) {
            return new Vec3(x * factor, y * factor, z * factor);
        }

        Vec3 minus(Vec3 other) {
            return plus(other.times(-1));
        }

        double dot(Vec3 other) {
            return x * other.x + y * other.y + z * other.z;
        }

        Vec3 unit() {
            return times(1 / Math.sqrt(dot(this)));
        }
    }

    record Ray(Vec3 origin, Vec3 direction) {
        Vec3 at(double distance) {
            return origin.plus(direction.times(distance));
        }
    }

    record Material(Vec3 colour, double shine) {
    }

    record Hit(double distance, Vec3 normal, Material material) {
    }

    interface Solid {
        /** Null if the ray misses. */
        Hit intersect(Ray ray);
    }

    record Sphere(Vec3 centre, double radius, Material material) implements Solid {
        @Override
        public Hit intersect(Ray ray) {
            Vec3 offset = centre.minus(ray.origin());
            double along = offset.dot(ray.direction());
            double distance =
                    along - Math.sqrt(along * along - offset.dot(offset) + radius * radius);
            return distance > 1e-6
                    ? new Hit(distance, ray.at(distance).minus(centre).unit(), material) : null;
        }
    }

    record Floor(double height, Material even) implements Solid {
        @Override
        public Hit intersect(Ray ray) {
            double distance = (height - ray.origin().y()) / ray.direction().y();
            if (!(distance > 1e-6 && distance < 100)) {
                return null;
            }
            Vec3 point = ray.at(distance);
            boolean isEven = (Math.round(point.x()) + Math.round(point.z())) % 2 == 0;
            return new Hit(distance, new Vec3(0, 1, 0),
                    isEven ? even : new Material(even.colour().times(0.2), 0));
        }
    }

    record Scene(Vec3 sun, Solid... solids) {
        Hit nearest(Ray ray) {
            Hit best = null;
            for (Solid solid : solids) {
                Hit hit = solid.intersect(ray);
                if (hit != null && (best == null || hit.distance() < best.distance())) {
                    best = hit;
                }
            }
            return best;
        }

        Vec3 trace(Ray ray, int bounces) {
            Hit hit = nearest(ray);
            if (hit == null) {
                return new Vec3(0.4, 0.6, 1).times(1 - ray.direction().y());
            }
            Vec3 point = ray.at(hit.distance());
            Vec3 light = nearest(new Ray(point, sun)) != null ? Vec3.BLACK
                    : hit.material().colour().times(Math.max(0, hit.normal().dot(sun)));
            if (bounces == 0 || hit.material().shine() == 0) {
                return light;
            }
            Vec3 mirrored = ray.direction()
                    .minus(hit.normal().times(2 * ray.direction().dot(hit.normal())));
            return light.plus(
                    trace(new Ray(point, mirrored), bounces - 1).times(hit.material().shine()));
        }
    }

    @Test
    void tracesReflectionsAndShadows() {
        Material red = new Material(new Vec3(1, 0.1, 0.1), 0.5);
        Scene scene = new Scene(new Vec3(1, 2, -1).unit(), new Sphere(new Vec3(-1, 0, 4), 1, red),
                new Sphere(new Vec3(1.1, 0, 4), 1, red),
                new Floor(-1, new Material(new Vec3(1, 1, 1), 0.3)));
        long[] pixels = new Computation() {
            @Override
            protected long compute(int pixel) {
                Vec3 direction = new Vec3(pixel % SIDE - SIDE / 2, SIDE / 2 - pixel / SIDE, SIDE);
                Vec3 colour = scene.trace(new Ray(Vec3.BLACK, direction.unit()), 5);
                return Double.doubleToLongBits(colour.dot(new Vec3(1, 10, 100)));
            }
        }.assertSameAsJvm(SIDE * SIDE);
        assertTrue(Arrays.stream(pixels).distinct().count() > 500, "the picture has detail");
    }
}
