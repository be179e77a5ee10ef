package buffers;

import static buffers.BufferTest.addInto;
import static buffers.Bytes.COUNT;
import static buffers.Bytes.noise;
import static buffers.Bytes.part;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertFailsWith;

import bc2cl.Parallel;
import com.aparapi.exception.AparapiKernelFailedException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.ReadOnlyBufferException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;
import support.FreshJvm;

/** What throws, and what a device leaves to the pool. */
class MisuseTest {
    private IntBuffer field = noise().asIntBuffer();

    private static Class<?> thrownBy(Place place, int count, IntConsumer body) {
        Throwable[] cause = new Throwable[1];
        place.run(() -> cause[0] = assertThrows(AparapiKernelFailedException.class,
            () -> Parallel.forEach(count, body)).getCause());
        return cause[0].getClass();
    }

    private static void assertRefused(String reason, Function<ByteBuffer, IntConsumer> loop) {
        List<String> warnings = Bytes.warningsOf(Place.SHARED, loop);
        assertEquals(1, warnings.size(), warnings.toString());
        assertTrue(warnings.get(0).contains(reason), warnings.get(0));
    }

    /** In a JVM of its own, which a device would end. Only compiled code throws late. */
    static final class Shortened {
        public static void main(String[] arguments) throws IOException {
            try (RandomAccessFile file = new RandomAccessFile(arguments[0], "rw")) {
                IntBuffer ints = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 1 << 20)
                        .asIntBuffer();
                Runnable fill = () -> Parallel.forEach(ints.limit(), i -> ints.put(i, i));
                for (int call = 0; call < 200; call++) {
                    file.setLength(1 << 20);
                    fill.run();
                    file.setLength((1 << 20) - (1 << 16));
                    assertFailsWith(InternalError.class, fill);
                }
            }
        }
    }

    @Test
    void aFileThatHasBeenShortenedIsLeftToTheJvm(@TempDir Path folder) {
        String output = new FreshJvm().limit(120).options("-XX:ActiveProcessorCount=4")
                .run(Shortened.class, "" + folder.resolve("file")).assertSuccess();
        assertTrue(output.contains("cannot be read: java.lang.InternalError"), output);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void indicesAreCheckedAgainstTheLimit(Place place) {
        IntBuffer from = part(noise(), 0, 4).asIntBuffer();
        IntBuffer to = part(noise(), 0, 4).asIntBuffer();
        int beyond = to.get(COUNT - 1);
        IntConsumer body = addInto(from, to);
        for (int limit : new int[] {COUNT - 1, 0}) {
            to.limit(limit);
            assertEquals(IndexOutOfBoundsException.class, thrownBy(place, COUNT, body));
            assertEquals(beyond, to.clear().get(COUNT - 1));
        }
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aNumberMustFitBeforeTheLimit(Place place) {
        ByteBuffer bytes = noise().putInt(0, 1).putInt(4, 2).limit(8);
        int[] indices = {Integer.MIN_VALUE, -1, 0, 4, 5, 8, Integer.MAX_VALUE};
        int[] found = new int[indices.length];
        place.run(() -> Parallel.forEach(indices.length, i -> {
            try {
                found[i] = bytes.getInt(indices[i]);
            } catch (ArrayIndexOutOfBoundsException wrongClass) {
                found[i] = -2;
            } catch (IndexOutOfBoundsException outside) {
                found[i] = -1;
            }
        }));
        assertArrayEquals(new int[] {-1, -1, 1, 2, -1, -1, -1}, found);
    }

    /** A write to these pages, even of what they hold, would end the JVM. */
    @ParameterizedTest
    @EnumSource(Place.class)
    void aReadOnlyMappingIsNeverWritten(Place place, @TempDir Path folder) throws IOException {
        IntBuffer mapped;
        try (FileChannel in = FileChannel.open(Files.write(folder.resolve("in"), new byte[400]))) {
            mapped = in.map(FileChannel.MapMode.READ_ONLY, 0, 400).asIntBuffer();
        }
        IntBuffer other = noise().asIntBuffer();
        assertEquals(ReadOnlyBufferException.class,
                thrownBy(place, 100, i -> (i == 99 ? mapped : other).put(i, mapped.get(i) + 1)));
        assertEquals(0, mapped.get(99));
    }

    @Test
    void overlappingViewsOfWhichOneIsWritten() {
        assertRefused("the buffer ints overlaps bytes", all -> {
            ByteBuffer bytes = part(all, 0, 4);
            IntBuffer ints = bytes.asIntBuffer();
            return i -> ints.put(i, bytes.get(4 * i));
        });
    }

    /** The receiver and a long come before it among the lambda's captures. */
    @Test
    void aCapturedVariableGoesByItsName() {
        long wide = System.nanoTime();
        assertRefused("the buffer askew starts", all -> {
            IntBuffer askew = part(all, 1, 4).asIntBuffer();
            return i -> {
                int value = (int) wide + field.get(i);
                askew.put(i, value);
            };
        });
        field = part(noise(), 1, 4).asIntBuffer();
        assertRefused("the buffer field starts", all -> i -> all.putInt(4 * i, field.get(i)));
    }

    @Test
    void aMisalignedView() {
        assertRefused("the buffer to starts at an address that is no multiple of 4", all ->
                addInto(part(all, 0, 4).asIntBuffer(), part(all, 8001, 4).asIntBuffer()));
    }

    @Test
    void anArrayOfDirectBuffers() {
        assertRefused("the buffer rows is one of several", all -> {
            IntBuffer[] rows = {part(all, 0, 4).asIntBuffer(), part(all, 8000, 4).asIntBuffer()};
            return i -> rows[i & 1].put(i, i);
        });
    }

    @Test
    void aViewOfHeapBytes() {
        assertRefused("is direct or wraps an array of its own type", all -> addInto(
                ByteBuffer.allocate(4 * COUNT).asIntBuffer().put(5, 9),
                part(all, 0, 4).asIntBuffer()));
    }

    @Test
    void aRelativeGet() {
        assertRefused("get() cannot be called on a java.nio.IntBuffer", all -> {
            IntBuffer ints = part(all, 0, 4).asIntBuffer();
            IntBuffer zeros = IntBuffer.allocate(COUNT);
            return i -> ints.put(i, zeros.get());
        });
    }
}
