package bc2cl.internal.bridge;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Loads the JNI library: from {@code java.library.path}, or else the copy that the jar carries. */
final class NativeLibrary {
    private static final String NAME = "bc2cl_jni";
    private static final String PROBLEM = load();

    private NativeLibrary() {}

    /** Null if the library has loaded, which the first call sees to; otherwise the reason. */
    static String problem() {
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
            return explain(String.valueOf(failure.getMessage()));
        }
    }

    private static String explain(String failure) {
        if (failure.contains("libOpenCL")) {
            return "the OpenCL loader is missing. On Debian and Ubuntu, install ocl-icd-libopencl1 "
                    + "and a driver, such as pocl-opencl-icd for the CPU (" + failure + ")";
        }
        return "the native library does not load. It needs glibc 2.28 or later, and a "
                + "java.io.tmpdir that allows execution (" + failure + ")";
    }

    /** A fresh folder is closed to other users, so nobody can swap the file before it is loaded. */
    private static void unpackAndLoad(InputStream bytes, String file) throws IOException {
        Path folder = Files.createTempDirectory("bc2cl").toAbsolutePath();
        Path copy = folder.resolve(file);
        try {
            write(bytes, copy);
            System.load(copy.toString());
        } finally {
            copy.toFile().delete();
            folder.toFile().delete();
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
