package bc2cl.internal.fields;

import bc2cl.internal.jni.Native;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.charset.StandardCharsets;

/**
 * The file behind a direct buffer, as Linux lists it. Reading the list takes many times as long as
 * a launch, so recent answers are kept by the owner of the memory, for which they cannot change.
 */
public final class FileMapping {
    private static final FileMapping NONE = new FileMapping(null, 0, false);
    /** Guarded by the class. */
    private static final Answer[] RECENT = new Answer[64];
    private static int nextAnswer;

    /** Whether writes go to the file, and so show in its other mappings. */
    public final boolean isShared;
    /** The device and the inode; null if the memory is no file's. */
    private final String file;
    /** What to add to an address to get the offset in the file. */
    private final long shift;

    private static final class Answer extends WeakReference<Object> {
        final FileMapping mapping;

        Answer(Object owner, FileMapping mapping) {
            super(owner);
            this.mapping = mapping;
        }
    }

    private FileMapping(String file, long shift, boolean isShared) {
        this.file = file;
        this.shift = shift;
        this.isShared = isShared;
    }

    /** The buffer's memory must not have been freed. */
    public static FileMapping of(Buffer buffer) throws IOException {
        Object owner = BufferInternals.ownerOf(buffer);
        if (BufferInternals.isAllocated(owner)) {
            return NONE;
        }
        FileMapping mapping = recall(owner);
        if (mapping == null) {
            mapping = read(Native.bufferAddress(buffer));
            remember(owner, mapping);
        }
        return mapping;
    }

    /** Whether some memory of this mapping and some of another have bytes of a file in common. */
    public boolean overlaps(DirectMemory own, FileMapping other, DirectMemory others) {
        return file != null && file.equals(other.file) && own.overlaps(others, other.shift - shift);
    }

    private static synchronized FileMapping recall(Object owner) {
        for (Answer answer : RECENT) {
            if (answer != null && answer.get() == owner) {
                return answer.mapping;
            }
        }
        return null;
    }

    private static synchronized void remember(Object owner, FileMapping mapping) {
        RECENT[nextAnswer] = new Answer(owner, mapping);
        nextAnswer = (nextAnswer + 1) % RECENT.length;
    }

    /** Lines are sorted by address, and read "start-end rw-s offset device inode path". */
    private static FileMapping read(long address) throws IOException {
        // Not through a channel, which an interrupt of the calling thread would close.
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                new FileInputStream("/proc/self/maps"), StandardCharsets.ISO_8859_1))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                int dash = line.indexOf('-');
                if (address < hexadecimal(line.substring(dash + 1, line.indexOf(' ')))) {
                    String[] words = line.split(" ", 6);
                    long shift = hexadecimal(words[2]) - hexadecimal(line.substring(0, dash));
                    return words[4].equals("0") ? NONE
                            : new FileMapping(words[3] + " " + words[4], shift,
                                    words[1].endsWith("s"));
                }
            }
            return NONE;
        }
    }

    private static long hexadecimal(String digits) {
        return Long.parseUnsignedLong(digits, 16);
    }
}
