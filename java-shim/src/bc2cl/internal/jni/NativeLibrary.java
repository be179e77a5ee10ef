package bc2cl.internal.jni;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** Loads the JNI library: from {@code java.library.path}, or else the copy that the jar carries. */
public final class NativeLibrary {
    private static final String NAME = "bc2cl_jni";
    private static final String FOLDER_PREFIX = "bc2cl";
    /** The folder under which the jar's copy was loaded; null if an installed library was. */
    private static Path unpackedUnder;
    private static final String PROBLEM = load();

    private NativeLibrary() {}

    /** Loads the library at the first call. Returns why that failed, or null. */
    public static String problem() {
        return PROBLEM;
    }

    /** Gives the action a file with the library that is loaded. It may be gone afterwards. */
    public static void withFile(Consumer<File> action) throws IOException {
        String file = System.mapLibraryName(NAME);
        if (unpackedUnder != null) {
            unpack(resourceOf(file), makeFolderIn(unpackedUnder).resolve(file), action);
            return;
        }
        for (String folder : System.getProperty("java.library.path").split(File.pathSeparator)) {
            File installed = new File(folder.isEmpty() ? "." : folder, file);
            if (installed.isFile()) {
                action.accept(installed.getAbsoluteFile());
                return;
            }
        }
        throw new IOException(file + " is no longer on java.library.path");
    }

    private static String resourceOf(String file) {
        return "/bc2cl/native/" + platform() + "/" + file;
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
        String resource = resourceOf(file);
        // The loader of a nested jar may have streams, but no URLs.
        try (InputStream present = NativeLibrary.class.getResourceAsStream(resource)) {
            if (present == null) {
                return "the jar has no native library for " + platform() + ", and none on "
                        + "java.library.path can be used (" + installed.getMessage() + ")";
            }
            loadFromAnyFolder(resource, file);
            return null;
        } catch (IOException failure) {
            return "the native library cannot be unpacked into java.io.tmpdir, nor loaded from "
                    + "another folder (" + failure + ")";
        } catch (RuntimeException failure) {
            return "this JVM does not allow the native library (" + failure + ")";
        } catch (LinkageError failure) {
            return "the native library does not load. It needs " + oldestSystem() + " or later, "
                    + "and a java.io.tmpdir that allows execution (" + failure.getMessage() + ")";
        }
    }

    private static String oldestSystem() {
        return system().equals("windows") ? "Windows 10"
                : system().equals("darwin") ? "macOS 10.13" : "glibc 2.28";
    }

    /**
     * Where {@code java.io.tmpdir} will not do. It may be missing, full, or on a read-only or
     * noexec mount; and on Windows a JVM cannot load from a path that the code page cannot spell.
     */
    private static String[] otherFolders() {
        return system().equals("windows")
                ? new String[] {System.getenv("LOCALAPPDATA"), System.getenv("ProgramData")}
                : new String[] {"/var/tmp", "/dev/shm", System.getenv("HOME")};
    }

    private static void loadFromAnyFolder(String resource, String file) throws IOException {
        try {
            Path usual = Paths.get(System.getProperty("java.io.tmpdir"));
            unpackAndLoad(resource, makeFolderIn(usual).resolve(file));
        } catch (IOException | UnsatisfiedLinkError failure) {
            for (String other : otherFolders()) {
                if (other != null && loadsFrom(Paths.get(other), resource, file)) {
                    return;
                }
            }
            throw failure;
        }
    }

    private static boolean loadsFrom(Path parent, String resource, String file) {
        try {
            unpackAndLoad(resource, makeFolderIn(parent).resolve(file));
            return true;
        } catch (IOException | UnsatisfiedLinkError failure) {
            return false;
        }
    }

    private static void unpackAndLoad(String resource, Path copy) throws IOException {
        unpack(resource, copy, file -> System.load(file.getPath()));
        unpackedUnder = copy.getParent().getParent();
    }

    /**
     * Makes a new folder in which no other user can replace a file. Its name need be no secret,
     * since a folder that exists is refused. {@code Files.createTempDirectory} would start a
     * SecureRandom, which on Windows first lists the network adapters.
     */
    private static Path makeFolderIn(Path parent) throws IOException {
        long number = ThreadLocalRandom.current().nextLong() ^ System.nanoTime();
        Path folder = parent.resolve(FOLDER_PREFIX + Long.toUnsignedString(number));
        return system().equals("windows") ? Files.createDirectory(folder)
                : Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(
                        PosixFilePermissions.fromString("rwx------")));
    }

    /**
     * The copy must be a new file, since on Windows other users may be able to add files to its
     * folder. It stays open until it is loaded, so that no other JVM takes it for a leftover.
     * Streams are used and not channels, which an interrupt of the calling thread would close.
     */
    @SuppressWarnings("try")
    private static void unpack(String resource, Path copy, Consumer<File> action)
            throws IOException {
        File file = Files.createFile(copy).toAbsolutePath().toFile();
        try (InputStream bytes = NativeLibrary.class.getResourceAsStream(resource);
                OutputStream out = new FileOutputStream(file);
                InputStream holder = new FileInputStream(file)) {
            write(bytes, out);
            action.accept(file);
        } finally {
            if (!file.delete() && file.exists()) {
                removeLeftovers(file);
            }
            file.getParentFile().delete();
        }
    }

    /** Closes the file, since Windows loads none that is open for writing. */
    private static void write(InputStream bytes, OutputStream out) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
            out.write(buffer, 0, count);
        }
        out.close();
    }

    /**
     * Windows deletes no library that is loaded or open, so a JVM cannot remove its own copy. It
     * removes those of the JVMs that have ended instead; the same rule protects the others.
     */
    private static void removeLeftovers(File own) {
        File[] folders = own.getParentFile().getParentFile().listFiles((parent, name) ->
                name.startsWith(FOLDER_PREFIX) && name.matches(FOLDER_PREFIX + "[0-9]+"));
        for (File folder : folders != null ? folders : new File[0]) {
            if (new File(folder, own.getName()).delete()) {
                folder.delete();
            }
        }
    }

    /** In the words of the build system, which names the folder in the jar. */
    private static String platform() {
        return system() + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
    }

    private static String system() {
        return System.getProperty("os.name").toLowerCase(Locale.ROOT)
                .replaceFirst("^mac.*", "darwin").replaceFirst("^windows.*", "windows");
    }
}
