package records;

import com.aparapi.Kernel;
import java.util.Random;

/** Mirror spheres under a sky. Subclasses trace them with the same arithmetic, written two ways. */
abstract class Tracer extends Kernel {
    static final int BOUNCES = 4;
    static final float NEAR = 1e-3f;
    static final float FAR = 1e9f;

    final int side;
    /** For each sphere: x, y, z and radius. */
    final float[] spheres = new float[4 * 48];
    final float[] image;

    Tracer(int side) {
        this.side = side;
        image = new float[side * side];
        Random random = new Random(1);
        for (int i = 0; i < spheres.length; i += 4) {
            spheres[i] = 10 * random.nextFloat() - 5;
            spheres[i + 1] = 10 * random.nextFloat() - 5;
            spheres[i + 2] = 8 + 6 * random.nextFloat();
            spheres[i + 3] = 0.5f + 0.6f * random.nextFloat();
        }
    }

    /** The brightness seen from the origin towards (x, y, 1). */
    abstract float trace(float x, float y);

    @Override
    public void run() {
        int pixel = getGlobalId();
        image[pixel] = trace((float) (pixel % side) / side - 0.5f,
                (float) (pixel / side) / side - 0.5f);
    }
}
