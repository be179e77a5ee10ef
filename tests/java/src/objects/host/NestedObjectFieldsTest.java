package objects.host;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/**
 * The kernel follows a chain of fields to scalars and arrays, and sees them change between
 * executions.
 */
class NestedObjectFieldsTest {
    static final class Image {
        final int width;
        int[] pixels;

        Image(int width, int height) {
            this.width = width;
            pixels = new int[width * height];
        }

        void set(int x, int y, int value) {
            pixels[y * width + x] = value;
        }
    }

    static final class Job {
        final Image target = new Image(4, 2);
        int brightness = 100;
    }

    @Test
    void nestedObjectFields() {
        Job job = new Job();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int x = getGlobalId(0), y = getGlobalId(1);
                job.target.set(x, y, job.brightness + 10 * y + x);
            }
        };
        kernel.execute(Range.create2D(4, 2));
        assertOnDevice(kernel);
        int[] first = job.target.pixels;
        job.target.pixels = new int[8];
        job.brightness = 200;
        kernel.execute(Range.create2D(4, 2));
        assertOnDevice(kernel);
        assertExact(new int[] {100, 101, 102, 103, 110, 111, 112, 113}, first, "first");
        assertExact(
                new int[] {200, 201, 202, 203, 210, 211, 212, 213}, job.target.pixels, "second");
    }
}
