package records;

/** The tracer with every vector spelt out as three floats. */
final class LooseTracer extends Tracer {
    LooseTracer(int side) {
        super(side);
    }

    @Override
    float trace(float x, float y) {
        float scale = 1 / (float) Math.sqrt(x * x + y * y + 1);
        float ox = 0, oy = 0, oz = 0;
        float dx = x * scale, dy = y * scale, dz = scale;
        float light = 0;
        float share = 1;
        for (int bounce = 0; bounce < BOUNCES; bounce++) {
            float nearest = FAR;
            float sx = 0, sy = 0, sz = 0;
            for (int i = 0; i + 3 < spheres.length; i += 4) {
                float cx = spheres[i], cy = spheres[i + 1], cz = spheres[i + 2];
                float radius = spheres[i + 3];
                float fx = cx - ox, fy = cy - oy, fz = cz - oz;
                float along = fx * dx + fy * dy + fz * dz;
                float distance = along - (float) Math.sqrt(
                        along * along - (fx * fx + fy * fy + fz * fz) + radius * radius);
                if (distance > NEAR && distance < nearest) {
                    nearest = distance;
                    sx = cx;
                    sy = cy;
                    sz = cz;
                }
            }
            if (nearest == FAR) {
                break;
            }
            ox += dx * nearest;
            oy += dy * nearest;
            oz += dz * nearest;
            float nx = ox - sx, ny = oy - sy, nz = oz - sz;
            scale = 1 / (float) Math.sqrt(nx * nx + ny * ny + nz * nz);
            nx *= scale;
            ny *= scale;
            nz *= scale;
            light += share * Math.abs(ny);
            share *= 0.5f;
            float twice = 2 * (dx * nx + dy * ny + dz * nz);
            dx -= nx * twice;
            dy -= ny * twice;
            dz -= nz * twice;
        }
        return light + share * dy;
    }
}
