package bc2cl.internal.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Loads the JNI library: from {@code java.library.path}, or else the copy that the jar carries. */
final class NativeLibrary {
    private static final String NAME = "bc2cl_jni";

    private NativeLibrary() {}

    /** Returns null on success, and otherwise the reason. */
    static String load() {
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
        try (InputStream bytes = NativeLibrary.class.getResourceAsStream(resource)) {
            if (bytes == null) {
                return "the jar has no native library for " + platform() + ", and none on "
                        + "java.library.path can be used (" + installed.getMessage() + ")";
            }
            unpackAndLoad(bytes, file);
            return null;
        } catch (IOException failure) {
            return "the native library cannot be unpacked into java.io.tmpdir (" + failure + ")";
        } catch (RuntimeException failure) {
            return "this JVM does not allow the native library (" + failure + ")";
        } catch (LinkageError failure) {
            return "the native library does not load; it needs the OpenCL loader, and a "
                    + "java.io.tmpdir that allows execution (" + failure.getMessage() + ")";
        }
    }

    /** A fresh folder is closed to other users, so nobody can swap the file before it is loaded. */
    private static void unpackAndLoad(InputStream bytes, String file) throws IOException {
        Path folder = Files.createTempDirectory("bc2cl").toAbsolutePath();
        Path copy = folder.resolve(file);
        try {
            Files.copy(bytes, copy);
            System.load(copy.toString());
        } finally {
            copy.toFile().delete();
            folder.toFile().delete();
        }
    }

    /** In the words of the build system, which names the folder in the jar. */
    private static String platform() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        return system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
    }
}
