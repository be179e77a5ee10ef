package buffers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parallel.Place;

/** Two mappings of one file overlap if their parts of the file do, whatever their addresses. */
class MappingsTest {
    private static final int COUNT = 3000;

    @TempDir
    Path folder;

    /** Through a channel of its own, from this element of the file on. */
    private IntBuffer map(String name, MapMode mode, int first) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            file.setLength(16L * COUNT);
            return file.getChannel().map(mode, 4L * first, 4L * COUNT).asIntBuffer();
        }
    }

    @Test
    void aWriteShowsInTheOtherMapping() throws IOException {
        IntBuffer written = map("file", MapMode.READ_WRITE, COUNT - 1);
        Files.createLink(folder.resolve("other name"), folder.resolve("file"));
        IntBuffer read = map("other name", MapMode.READ_ONLY, 0);
        int[] seen = new int[1];
        List<String> warnings = Place.COPIES.warningsOf(() -> Parallel.forEach(1, i -> {
            written.put(i, 7);
            seen[i] = read.get(COUNT - 1 - i);
        }));
        assertEquals(7, seen[0]);
        assertTrue(warnings.get(0).contains("in the file that both map"), warnings.get(0));
    }

    private static void assertCopiedOnTheDevice(IntBuffer from, IntBuffer to) {
        int expected = from.get(COUNT - 1) + 1;
        Place.COPIES.run(() -> Parallel.forEach(COUNT, i -> to.put(i, from.get(i) + 1)));
        assertEquals(expected, to.get(COUNT - 1));
    }

    @Test
    void mappingsThatCannotChangeEachOtherStayOnTheDevice() throws IOException {
        IntBuffer from = map("file", MapMode.READ_WRITE, COUNT);
        assertCopiedOnTheDevice(from, map("file", MapMode.READ_WRITE, 0));
        assertCopiedOnTheDevice(from, map("file", MapMode.READ_WRITE, 2 * COUNT));
        assertCopiedOnTheDevice(from, map("file", MapMode.PRIVATE, COUNT));
        assertCopiedOnTheDevice(from, map("another", MapMode.READ_WRITE, COUNT));
        assertEquals(0, from.get(COUNT - 1));
    }
}
