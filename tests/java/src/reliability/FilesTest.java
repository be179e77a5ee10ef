package reliability;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import bc2cl.internal.device.Platform;
import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stress.Crew;
import stress.Once;
import support.FreshJvm;

/** The disk cache as whole processes see it, and the unpacked library. */
class FilesTest {
    @TempDir
    Path folder;

    /** PoCL keeps its own files where they are warm. */
    private FreshJvm caching(FreshJvm jvm) {
        return jvm.environment("XDG_CACHE_HOME", folder.toString())
                .environment("POCL_CACHE_DIR", System.getenv("XDG_CACHE_HOME") + "/pocl/kcache")
                .options("-XX:TieredStopAtLevel=1");
    }

    private List<File> entries() {
        File[] files = folder.resolve("bc2cl").toFile().listFiles();
        return files == null ? List.of() : List.of(files);
    }

    @Test
    void anEntryIsReplacedIfDamagedAndIsNotForAnotherDriver() throws IOException {
        caching(new FreshJvm()).options("-Duncached=true").run(Once.class).assertSuccess();
        assertEquals(List.of(), entries());

        caching(new FreshJvm()).run(Once.class).assertSuccess();
        assertEquals(1, entries().size());
        Path entry = entries().get(0).toPath();
        byte[] whole = Files.readAllBytes(entry);
        Files.write(entry, Arrays.copyOf(whole, whole.length / 2));
        caching(new FreshJvm()).run(Once.class).assertSuccess();
        assertNotEquals(whole.length / 2, Files.size(entry));

        caching(Layer.jvm()).run(StartUp.class, "" + Layer.DRIVER_VERSION, "3.1+other")
                .assertSuccess();
        assertEquals(2, entries().size());
    }

    @Test
    void aHomeThatCannotBeWrittenCostsNoDevice() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        new FreshJvm().environment("XDG_CACHE_HOME", file.resolve("cache").toString())
                .environment("TMPDIR", folder.toString()).run(Once.class).assertSuccess();
    }

    @Test
    @Tag("long")
    void processesMayFillOneCacheTogether() {
        Runnable run = () -> new FreshJvm().environment("XDG_CACHE_HOME", folder.toString())
                .run(Once.class).assertSuccess();
        new Crew().start(6, run).join();
        run.run();
        assertEquals(1, entries().size());
    }

    /** Looks at the file while it is being written, when another user would have to swap it. */
    @Test
    void theLibraryIsUnpackedIntoANewPrivateFolder() throws Exception {
        Map<Path, String> permissions = new HashMap<>();
        for (int copy = 0; copy < 2; copy++) {
            try (URLClassLoader loader = new URLClassLoader(new URL[] {Jdk.JAR.toUri().toURL()},
                    ClassLoader.getPlatformClassLoader()) {
                @Override
                public InputStream getResourceAsStream(String name) {
                    return new FilterInputStream(super.getResourceAsStream(name)) {
                        @Override
                        public int read(byte[] bytes, int offset, int count) throws IOException {
                            noteOpenLibraries(permissions);
                            return super.read(bytes, offset, count);
                        }
                    };
                }
            }) {
                assertNull(loader.loadClass(Platform.class.getName())
                        .getMethod("unavailableReason").invoke(null));
            }
        }
        assertEquals(List.of("rwx------", "rwx------"), List.copyOf(permissions.values()));
        permissions.keySet().forEach(gone -> assertFalse(Files.exists(gone)));
    }

    private static void noteOpenLibraries(Map<Path, String> permissions) throws IOException {
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            File file = descriptor.getCanonicalFile();
            if (file.getName().contains("bc2cl_jni")) {
                Path parent = file.toPath().getParent();
                permissions.put(parent,
                        PosixFilePermissions.toString(Files.getPosixFilePermissions(parent)));
            }
        }
    }
}
