package objects.host;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/**
 * Fields of every width in an object array are updated in place, through a local reference and a
 * method.
 */
class ObjectArrayFieldsTest {
    static final class Particle {
        byte age;
        double position;
        char kind = 'p';
        float speed;
        short bounces;

        void advance() {
            position += speed;
            age++;
        }
    }

    @Test
    void objectArrayFields() {
        Particle[] particles = new Particle[16];
        Arrays.setAll(particles, i -> new Particle());
        Particle[] originals = particles.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                Particle particle = particles[getGlobalId()];
                particle.speed = getGlobalId() / 2f;
                particle.advance();
                particle.kind++;
                particle.bounces -= 3;
            }
        };
        kernel.execute(16);
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            Particle particle = particles[i];
            assertTrue(particle == originals[i], "element " + i + " was replaced");
            assertExact(new double[] {2, i, 'r', i / 2f, -6},
                    new double[] {particle.age, particle.position, particle.kind, particle.speed,
                        particle.bounces},
                    "particle " + i);
        }
    }
}
