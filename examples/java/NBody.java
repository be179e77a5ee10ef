import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A cloud of stars that collapses under its own gravity. The stars stay on the device from step to
 * step, and only come back when the program asks.
 *
 * <p>usage: scripts/demo NBody [STARS [STEPS]]
 */
public final class NBody extends Kernel {
    private static final float TIME_STEP = 0.01f;
    private static final float SOFTENING = 0.01f;

    private final int count;
    /** An x, a y and a z for each star. */
    private final float[] position;
    private final float[] velocity;

    private NBody(int count) {
        this.count = count;
        position = new float[3 * count];
        velocity = new float[3 * count];
        Random random = new Random(1);
        for (int i = 0; i < position.length; i++) {
            position[i] = (float) random.nextGaussian();
        }
    }

    /** The kernel: a step is two passes, since no star may move while another looks at it. */
    @Override
    public void run() {
        if (getPassId() % 2 == 0) {
            accelerate(getGlobalId());
        } else {
            move(getGlobalId());
        }
    }

    private void accelerate(int star) {
        float x = 0;
        float y = 0;
        float z = 0;
        for (int other = 0; other < count; other++) {
            float dx = position[3 * other] - position[3 * star];
            float dy = position[3 * other + 1] - position[3 * star + 1];
            float dz = position[3 * other + 2] - position[3 * star + 2];
            float square = dx * dx + dy * dy + dz * dz + SOFTENING;
            float pull = 1 / (square * (float) Math.sqrt(square));
            x += dx * pull;
            y += dy * pull;
            z += dz * pull;
        }
        velocity[3 * star] += x * TIME_STEP / count;
        velocity[3 * star + 1] += y * TIME_STEP / count;
        velocity[3 * star + 2] += z * TIME_STEP / count;
    }

    private void move(int star) {
        for (int axis = 0; axis < 3; axis++) {
            position[3 * star + axis] += velocity[3 * star + axis] * TIME_STEP;
        }
    }

    private void stepInJava() {
        IntStream.range(0, count).parallel().forEach(this::accelerate);
        IntStream.range(0, count).forEach(this::move);
    }

    /** The distance from the centre within which half of the stars are. */
    private double radius() {
        return IntStream.range(0, count)
                .mapToDouble(i -> Math.hypot(position[3 * i],
                        Math.hypot(position[3 * i + 1], position[3 * i + 2])))
                .sorted().toArray()[count / 2];
    }

    public static void main(String[] arguments) {
        int count = Race.size(arguments, 0, 4096);
        int steps = Race.size(arguments, 1, 300);
        NBody stars = new NBody(count);
        NBody timed = new NBody(count);
        NBody inJava = new NBody(count);
        Race race = new Race(timed, () -> timed.execute(count, 2))
                .against("all cores", new NBody(count)::stepInJava);

        stars.setExplicit(true);
        stars.execute(count, 2).get(stars.position);
        inJava.stepInJava();
        race.check(Arrays.equals(stars.position, inJava.position));

        for (int done = 1; done < steps;) {
            int more = Math.min(steps / 10 + 1, steps - done);
            stars.execute(count, 2 * more).get(stars.position);
            done += more;
            System.out.printf(Locale.ROOT, "Step %d of %d: half of the stars are within %.3f%n",
                    done, steps, stars.radius());
        }
    }
}
