package buffers;

import static buffers.Bytes.COUNT;
import static buffers.Bytes.assertSameAsJava;
import static buffers.Bytes.part;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.MappedByteBuffer;
import java.nio.ShortBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** Buffers as a kernel's data. */
class BufferTest {
    private static final List<ByteOrder> ORDERS =
            List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN);

    static final class Triple extends Kernel {
        MappedByteBuffer from;
        IntBuffer to;
        /** This stays on the device. */
        final int[] factor = {3};

        @Override
        public void run() {
            int i = getGlobalId();
            to.put(i, to.get(i) + factor[0] * from.getInt(4 * i));
        }
    }

    static IntConsumer addInto(IntBuffer from, IntBuffer to) {
        return i -> to.put(i, to.get(i) + from.get(i));
    }

    /** Each view is aligned to its own elements, and to nothing larger. */
    private static IntConsumer mixAllTypes(ByteBuffer all, ByteOrder order) {
        CharBuffer chars = part(all, 2, 2).order(order).asCharBuffer();
        ShortBuffer shorts = part(all, 4002, 2).order(order).asShortBuffer();
        IntBuffer ints = part(all, 8004, 4).order(order).asIntBuffer();
        FloatBuffer floats = part(all, 16004, 4).order(order).asFloatBuffer();
        LongBuffer longs = part(all, 24008, 8).order(order).asLongBuffer();
        DoubleBuffer doubles = part(all, 40008, 8).order(order).asDoubleBuffer();
        ints.position(7);
        shorts.limit(COUNT - 5);
        return i -> {
            int sum = chars.get(i) + (i < shorts.limit() ? shorts.get(i) : shorts.capacity());
            long cut = (long) floats.get(i) ^ (long) doubles.get(i);
            floats.put(i, ints.get(i) * 0.3f);
            doubles.put(i, longs.get(i) * 0.3);
            ints.put(i, sum + ints.remaining());
            longs.put(i, cut);
            chars.put(i, (char) sum);
            if (i < shorts.limit()) {
                shorts.put(i, (short) (sum >> 1));
            }
        };
    }

    private static IntConsumer mixRecords(ByteBuffer bytes) {
        return i -> {
            int at = 29 * i;
            long sum = bytes.get(at) + bytes.getChar(at + 1) + bytes.getShort(at + 3)
                    + bytes.getInt(at + 5) + bytes.getLong(at + 9)
                    + (long) bytes.getFloat(at + 17) + (long) bytes.getDouble(at + 21);
            bytes.put(at, (byte) sum).putChar(at + 1, (char) sum).putShort(at + 3, (short) -sum)
                    .putInt(at + 5, (int) sum).putLong(at + 9, sum).putFloat(at + 17, sum)
                    .putDouble(at + 21, sum);
        };
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void everyTypeInEitherOrder(Place place) {
        ORDERS.forEach(order -> assertSameAsJava(place, all -> mixAllTypes(all, order)));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void numbersAtAnyByteInEitherOrder(Place place) {
        ORDERS.forEach(order ->
                assertSameAsJava(place, all -> mixRecords(part(all, 1, 29).order(order))));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void viewsMayTouchOrBeTheSame(Place place) {
        assertSameAsJava(place, all -> {
            IntBuffer whole = all.order(ByteOrder.nativeOrder()).asIntBuffer();
            return addInto(whole.duplicate().limit(COUNT), whole.slice(COUNT, COUNT));
        });
        assertSameAsJava(place, all -> {
            IntBuffer ints = part(all, 0, 4).asIntBuffer();
            return addInto(ints.asReadOnlyBuffer(), ints.duplicate());
        });
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void heapBuffersAreTheirArrays(Place place) {
        int[] from = IntStream.range(0, 100).toArray();
        int[] to = new int[6];
        IntBuffer readOnly = IntBuffer.wrap(from).slice(40, 3).asReadOnlyBuffer();
        place.run(() -> Parallel.forEach(3, addInto(readOnly, IntBuffer.wrap(to).slice(2, 3))));
        assertArrayEquals(new int[] {0, 0, 40, 41, 42, 0}, to);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void mappedFilesTravelEvenInExplicitMode(Place place, @TempDir Path folder) throws IOException {
        ByteBuffer input = ByteBuffer.allocate(4 * COUNT);
        ByteBuffer expected = ByteBuffer.allocate(4 * COUNT);
        for (int i = 0; i < COUNT; i++) {
            input.putInt(i * i);
            expected.putInt(3 * i * i + 3 * Integer.reverseBytes(i * i));
        }
        Path output = folder.resolve("output");
        Triple kernel = new Triple();
        try (FileChannel in = FileChannel.open(Files.write(folder.resolve("input"), input.array()));
                FileChannel out = FileChannel.open(output, StandardOpenOption.CREATE,
                        StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            kernel.from = in.map(FileChannel.MapMode.READ_ONLY, 0, 4 * COUNT);
            kernel.to = out.map(FileChannel.MapMode.READ_WRITE, 0, 4 * COUNT).asIntBuffer();
        }
        kernel.setExplicit(true);
        place.run(() -> {
            kernel.execute(COUNT);
            kernel.from.order(ByteOrder.LITTLE_ENDIAN);
            kernel.execute(COUNT);
        });
        assertArrayEquals(expected.array(), Files.readAllBytes(output));
        assertEquals(place != Place.POOL, kernel.isRunningCL());
    }
}
