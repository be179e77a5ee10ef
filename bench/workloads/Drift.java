package workloads;

import static common.Data.RANDOM;
import static common.Data.onCores;
import static common.Data.sample;

import com.aparapi.Kernel;
import com.aparapi.Range;

/** Updates an array of objects through their accessors. */
final class Drift extends Kernel {
    public static final class Particle {
        float x, velocity, next;

        public float getX() {
            return x;
        }

        public void setX(float x) {
            this.x = x;
        }

        public float getVelocity() {
            return velocity;
        }

        public void setVelocity(float velocity) {
            this.velocity = velocity;
        }

        public float getNext() {
            return next;
        }

        public void setNext(float next) {
            this.next = next;
        }
    }

    final Particle[] particles;

    Drift(Particle[] particles) {
        this.particles = particles;
    }

    @Override
    public void run() {
        int i = getGlobalId();
        particles[i].setNext(particles[i].getX() + particles[i].getVelocity());
    }

    static Job particles(boolean large) {
        int n = large ? 1 << 22 : 1 << 20;
        Particle[] particles = new Particle[n];
        for (int i = 0; i < n; i++) {
            particles[i] = new Particle();
            particles[i].x = RANDOM.nextFloat();
            particles[i].velocity = RANDOM.nextFloat();
        }
        Drift kernel = new Drift(particles);
        Runnable check = () -> sample(
                n, 0, i -> particles[i].x + particles[i].velocity, i -> particles[i].next);
        Runnable stream = onCores(n, i ->
                particles[i].next = particles[i].x + particles[i].velocity);
        return new Job(kernel, () -> kernel.execute(Range.create(n)), stream, check);
    }
}
