package bc2cl.internal.jni;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Locale;

/** Loads the JNI library: from {@code java.library.path}, or else the copy that the jar carries. */
public final class NativeLibrary {
    private static final String NAME = "bc2cl_jni";
    private static final String PROBLEM = load();

    private NativeLibrary() {}

    /** Loads the library at the first call. Returns why that failed, or null. */
    public static String problem() {
        return PROBLEM;
    }

    private static String load() {
        try {
            System.loadLibrary(NAME);
            return null;
        } catch (LinkageError | RuntimeException installed) {
            return loadFromJar(installed);
        }
    }

    private static String loadFromJar(Throwable installed) {
        String file = System.mapLibraryName(NAME);
        String resource = "/bc2cl/native/" + platform() + "/" + file;
        // The loader of a nested jar may have streams, but no URLs.
        try (InputStream present = NativeLibrary.class.getResourceAsStream(resource)) {
            if (present == null) {
                return "the jar has no native library for " + platform() + ", and none on "
                        + "java.library.path can be used (" + installed.getMessage() + ")";
            }
            loadFromAnyFolder(resource, file);
            return null;
        } catch (IOException failure) {
            return "the native library cannot be unpacked into java.io.tmpdir (" + failure + ")";
        } catch (RuntimeException failure) {
            return "this JVM does not allow the native library (" + failure + ")";
        } catch (LinkageError failure) {
            return "the native library does not load. It needs glibc 2.28 or later, and a "
                    + "java.io.tmpdir that allows execution (" + failure.getMessage() + ")";
        }
    }

    /** If {@code java.io.tmpdir} is on a noexec mount, others may not be. */
    private static void loadFromAnyFolder(String resource, String file) throws IOException {
        try {
            unpackAndLoad(resource, Files.createTempDirectory("bc2cl").resolve(file));
        } catch (UnsatisfiedLinkError failure) {
            for (String other : new String[] {"/var/tmp", "/dev/shm", System.getenv("HOME")}) {
                if (other != null && loadsFrom(Paths.get(other), resource, file)) {
                    return;
                }
            }
            throw failure;
        }
    }

    private static boolean loadsFrom(Path parent, String resource, String file) {
        try {
            unpackAndLoad(resource, Files.createTempDirectory(parent, "bc2cl").resolve(file));
            return true;
        } catch (IOException | UnsatisfiedLinkError failure) {
            return false;
        }
    }

    /** The copy's folder is fresh and closed to other users, so nobody can swap the file. */
    private static void unpackAndLoad(String resource, Path copy) throws IOException {
        try (InputStream bytes = NativeLibrary.class.getResourceAsStream(resource)) {
            write(bytes, copy);
            System.load(copy.toAbsolutePath().toString());
        } finally {
            copy.toFile().delete();
            copy.getParent().toFile().delete();
        }
    }

    /** Not through a channel, which an interrupt of the calling thread would close. */
    private static void write(InputStream bytes, Path file) throws IOException {
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            byte[] buffer = new byte[1 << 16];
            for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
                out.write(buffer, 0, count);
            }
        }
    }

    /** In the words of the build system, which names the folder in the jar. */
    private static String platform() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT)
                .replaceFirst("^mac.*", "darwin").replaceFirst("^windows.*", "windows");
        return system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
    }
}
