package records;

/** The tracer as one would like to write it. */
final class RecordTracer extends Tracer {
    record Vec3(float x, float y, float z) {
        Vec3 plus(Vec3 other) {
            return new Vec3(x + other.x, y + other.y, z + other.z);
        }

        Vec3 minus(Vec3 other) {
            return new Vec3(x - other.x, y - other.y, z - other.z);
        }

        Vec3 times(float factor) {
            return new Vec3(x * factor, y * factor, z * factor);
        }

        float dot(Vec3 other) {
            return x * other.x + y * other.y + z * other.z;
        }

        Vec3 unit() {
            return times(1 / (float) Math.sqrt(dot(this)));
        }
    }

    record Ray(Vec3 origin, Vec3 direction) {
        /** NaN if the ray misses. */
        float distanceTo(Vec3 centre, float radius) {
            Vec3 offset = centre.minus(origin);
            float along = offset.dot(direction);
            return along - (float) Math.sqrt(along * along - offset.dot(offset) + radius * radius);
        }
    }

    RecordTracer(int side) {
        super(side);
    }

    @Override
    float trace(float x, float y) {
        Ray ray = new Ray(new Vec3(0, 0, 0), new Vec3(x, y, 1).unit());
        float light = 0;
        float share = 1;
        for (int bounce = 0; bounce < BOUNCES; bounce++) {
            float nearest = FAR;
            Vec3 struck = new Vec3(0, 0, 0);
            for (int i = 0; i + 3 < spheres.length; i += 4) {
                Vec3 centre = new Vec3(spheres[i], spheres[i + 1], spheres[i + 2]);
                float distance = ray.distanceTo(centre, spheres[i + 3]);
                if (distance > NEAR && distance < nearest) {
                    nearest = distance;
                    struck = centre;
                }
            }
            if (nearest == FAR) {
                break;
            }
            Vec3 point = ray.origin().plus(ray.direction().times(nearest));
            Vec3 normal = point.minus(struck).unit();
            light += share * Math.abs(normal.y());
            share *= 0.5f;
            float twice = 2 * ray.direction().dot(normal);
            ray = new Ray(point, ray.direction().minus(normal.times(twice)));
        }
        return light + share * ray.direction().y();
    }
}
