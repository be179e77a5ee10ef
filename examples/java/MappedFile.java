import com.aparapi.Kernel;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * Smooths the samples in one file into another. Both are mapped, so no sample is ever on the heap.
 * They are big-endian, as a {@code DataOutputStream} writes them.
 *
 * <p>usage: scripts/demo MappedFile [SAMPLES]
 */
public final class MappedFile {
    private static final int WINDOW = 16;

    public static void main(String[] arguments) throws IOException {
        int length = Math.min(Race.size(arguments, 0, 1 << 23), 1 << 28);
        FloatBuffer samples = mapTemporaryFile(length + WINDOW);
        for (int i = 0; i < samples.limit(); i++) {
            samples.put(i, i % 1000 / 7f);
        }

        FloatBuffer smooth = mapTemporaryFile(length);
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                smooth.put(getGlobalId(), mean(samples, getGlobalId()));
            }
        };

        FloatBuffer expected = mapTemporaryFile(length);
        new Race(kernel, () -> kernel.execute(length))
                .against("one thread", () -> {
                    for (int i = 0; i < length; i++) {
                        expected.put(i, mean(samples, i));
                    }
                })
                .check(smooth.equals(expected));
    }

    private static float mean(FloatBuffer samples, int first) {
        float sum = 0;
        for (int i = 0; i < WINDOW; i++) {
            sum += samples.get(first + i);
        }
        return sum / WINDOW;
    }

    private static FloatBuffer mapTemporaryFile(int floats) throws IOException {
        try (FileChannel file = FileChannel.open(Files.createTempFile("samples", null),
                StandardOpenOption.READ, StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, 4L * floats).asFloatBuffer();
        }
    }
}
