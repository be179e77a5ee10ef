package stress;

import static support.KernelAssertions.assertExact;

import bc2cl.Builtins;
import bc2cl.Parallel;
import bc2cl.Scope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Uses the package bc2cl on data that is too large to travel packed. It leans on the insides of the
 * JDK's lambdas and buffers, so it is run on several.
 *
 * <p>Arguments: shared or copies; and a file to make.
 */
public final class Additions {
    private static final int COUNT = 300_000;

    private Additions() {
    }

    @SuppressWarnings("try")
    public static void main(String[] arguments) throws IOException {
        Tally.shareMemory(arguments[0].equals("shared"));
        IntBuffer from = mapReadOnly(Paths.get(arguments[1]));
        IntBuffer to = ByteBuffer.allocateDirect(4 * COUNT).asIntBuffer();
        Object text = CharBuffer.allocate(1);
        Parallel.forEach(COUNT,
            i -> to.put(i, from.get(i) + (text instanceof CharSequence ? 1 : 0)));
        for (int i = 0; i < COUNT; i++) {
            assertExact(3 * i + 1, to.get(i), "to");
        }

        long[] bins = new long[4];
        try (Scope scope = Scope.keep(bins)) {
            Parallel.async(() -> Parallel.forEach(COUNT, i -> Builtins.atomicAdd(bins, i & 3, 1L)))
                    .join();
            assertExact((long) COUNT, Parallel.longs(4, i -> bins[i]).sum(), "bins");
        }

        AtomicLong shared = new AtomicLong();
        new Crew().start(4, () -> {
            for (int call = 0; call < 10; call++) {
                Parallel.forEach(COUNT, i -> shared.incrementAndGet());
            }
        }).join();
        assertExact(40L * COUNT, shared.get(), "a counter that threads share");
    }

    private static IntBuffer mapReadOnly(Path path) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(4 * COUNT);
        for (int i = 0; i < COUNT; i++) {
            bytes.putInt(3 * i);
        }
        try (FileChannel file = FileChannel.open(Files.write(path, bytes.array()))) {
            return file.map(FileChannel.MapMode.READ_ONLY, 0, 4 * COUNT).asIntBuffer();
        }
    }
}
