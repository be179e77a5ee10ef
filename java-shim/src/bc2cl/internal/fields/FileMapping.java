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
 * The file that a direct buffer maps, from /proc/self/maps. Reading that takes many times as long
 * as a launch, so recent answers are cached by the owner of the memory, whose mapping cannot
 * change.
 */
public final class FileMapping {
    private static final FileMapping NONE = new FileMapping(null, 0, false);
    /** Guarded by the class's lock. */
    private static final CacheEntry[] RECENT = new CacheEntry[64];
    private static int nextEntry;

    /** Whether writes go to the file, and so show in its other mappings. */
    public final boolean isShared;
    /** The file's device number and inode; null if the memory maps no file. */
    private final String file;
    /** What to add to an address to get the offset in the file. */
    private final long shift;

    private static final class CacheEntry extends WeakReference<Object> {
        final FileMapping mapping;

        CacheEntry(Object owner, FileMapping mapping) {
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
        FileMapping mapping = cached(owner);
        if (mapping == null) {
            mapping = read(Native.bufferAddress(buffer));
            cache(owner, mapping);
        }
        return mapping;
    }

    /** Whether some memory of this mapping and some of another have bytes of a file in common. */
    public boolean overlaps(DirectMemory own, FileMapping other, DirectMemory others) {
        return file != null && file.equals(other.file) && own.overlaps(others, other.shift - shift);
    }

    private static synchronized FileMapping cached(Object owner) {
        for (CacheEntry entry : RECENT) {
            if (entry != null && entry.get() == owner) {
                return entry.mapping;
            }
        }
        return null;
    }

    private static synchronized void cache(Object owner, FileMapping mapping) {
        RECENT[nextEntry] = new CacheEntry(owner, mapping);
        nextEntry = (nextEntry + 1) % RECENT.length;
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
