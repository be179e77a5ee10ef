package fuzz;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * A temporary folder for one run. The classes that programs refer to are copied into it, since
 * javac cannot read a jar on a JDK without the module jdk.zipfs.
 */
final class Workspace implements AutoCloseable {
    private final Path root = Files.createTempDirectory("bc2cl-fuzz");
    private final Path libraries = root.resolve("libraries");

    Workspace() throws IOException {
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path path = Path.of(entry);
            if (Files.isDirectory(path.resolve("fuzz/subject"))) {
                copyFolder(path);
            } else if (Files.isRegularFile(path)) {
                copyJar(path);
            }
        }
    }

    Judge newJudge(boolean isStrict) throws IOException {
        return new Judge(Files.createTempDirectory(root, "judge"), libraries, isStrict);
    }

    private void copyFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("fuzz/subject"))) {
            for (Path file : files.toList()) {
                copy(Files.newInputStream(file), folder.relativize(file).toString());
            }
        }
    }

    private void copyJar(Path path) throws IOException {
        try (ZipFile jar = new ZipFile(path.toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().matches("(com/aparapi|bc2cl|fuzz/subject)/[\\w/$]+\\.class")) {
                    copy(jar.getInputStream(entry), entry.getName());
                }
            }
        }
    }

    private void copy(InputStream bytes, String name) throws IOException {
        try (bytes) {
            Files.createDirectories(libraries.resolve(name).getParent());
            Files.copy(bytes, libraries.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
