package jdk;

import static jdk.Loops.COUNT;
import static jdk.Loops.all;
import static jdk.Loops.bit;
import static jdk.Loops.check;
import static jdk.Loops.compare;
import static jdk.Loops.require;

import bc2cl.Parallel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.util.Arrays;
import java.util.Random;

/** Buffers and streams of bytes that a kernel makes, on memory of its own or of the host's. */
final class Buffers {
    private Buffers() {
    }

    static void run() {
        byte[] bytes = new byte[8 * COUNT];
        new Random(1).nextBytes(bytes);
        compare("refilling", i -> all(sumOfWords(ByteBuffer.wrap(bytes, i, i)), written(i)));
        check("duplicates", () -> duplicates(bytes));
    }

    /** As a streaming hash does, it passes the input through a small buffer. */
    private static long sumOfWords(ByteBuffer input) {
        ByteBuffer window = ByteBuffer.allocate(11).order(ByteOrder.LITTLE_ENDIAN);
        long sum = 0;
        while (input.hasRemaining()) {
            while (input.hasRemaining() && window.hasRemaining()) {
                window.put(input.get());
            }
            window.flip();
            try {
                sum = 3 * sum + window.getLong();
            } catch (BufferUnderflowException tail) {
                sum += window.remaining();
            }
            window.compact();
        }
        return sum;
    }

    private static int written(int count) {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        try (DataOutputStream data = new DataOutputStream(stream)) {
            for (int k = 0; k <= count % 9; k++) {
                data.writeLong(-k * count);
                data.writeShort(k);
            }
            return Arrays.hashCode(stream.toByteArray())
                    + new DataInputStream(new ByteArrayInputStream(stream.toByteArray())).readInt();
        } catch (IOException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private static void copyWord(ByteBuffer from, ByteBuffer to, int i) {
        ByteBuffer source = from.duplicate();
        ByteBuffer target = to.duplicate();
        source.position(8 * i);
        target.position(8 * i).limit(8 * i + 8);
        int kinds = bit(source instanceof MappedByteBuffer) + 2 * bit(source.isReadOnly())
                + 4 * bit(target.hasArray());
        target.slice().putShort((short) kinds).putInt(source.asIntBuffer().get(1));
    }

    private static void duplicates(byte[] bytes) {
        ByteBuffer direct = ByteBuffer.allocateDirect(bytes.length).put(bytes);
        direct.flip();
        ByteBuffer from = direct.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer actual = ByteBuffer.allocateDirect(bytes.length);
        ByteBuffer expected = ByteBuffer.allocateDirect(bytes.length);
        Parallel.forEach(COUNT, i -> copyWord(from, actual, i));
        for (int i = 0; i < COUNT; i++) {
            copyWord(from, expected, i);
        }
        require(expected.equals(actual) && from.position() == 0, "the copies differ");
    }
}
