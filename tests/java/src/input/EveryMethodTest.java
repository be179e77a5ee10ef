package input;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Makes a kernel of every method of a real library. Each must translate or be refused. */
@Tag("long")
class EveryMethodTest {
    /** Nothing in a real library is invalid, or too large unless classes are guessed. */
    private static final Pattern WRONG =
            Pattern.compile("is invalid|out of memory|error: .*translating it takes more than");

    @TempDir
    Path folder;

    @Test
    void javaBase() throws Exception {
        Path module = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("modules/java.base");
        check(read(module), 50_000, "--jdk", System.getProperty("java.home"));
    }

    @Test
    void guava() throws Exception {
        String library = "/usr/share/java/guava.jar";
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(library))) {
            check(read(jar.getPath("/")), 10_000, "-cp", library);
        }
    }

    private static List<ClassBytes> read(Path root) throws IOException {
        List<ClassBytes> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
                classes.add(ClassBytes.rewrite(Files.readAllBytes(file), text -> text));
            }
        }
        return classes;
    }

    private static void add(ZipOutputStream jar, String name, byte[] bytes) throws IOException {
        jar.putNextEntry(new ZipEntry(name + ".class"));
        jar.write(bytes);
    }

    /** The constructor of an abstract class is reached through those of its subclasses. */
    private static boolean canBeCalled(ClassBytes owner, ClassBytes.Member method) {
        boolean constructs = method.name().equals("<init>");
        return !method.name().equals("<clinit>")
                && !Modifier.isAbstract(constructs ? owner.access() : method.access());
    }

    /** Gives the number of kernels. */
    private int write(List<ClassBytes> classes) throws IOException {
        int count = 0;
        try (ZipOutputStream kernels = openJar(folder.resolve("kernels.jar"))) {
            for (ClassBytes owner : classes) {
                for (ClassBytes.Member method : owner.methods()) {
                    if (canBeCalled(owner, method)) {
                        String name = "calls/" + owner.name() + "/"
                                + method.name().replace("<init>", "new") + "_" + count++;
                        add(kernels, name, Caller.of(name, owner.name(), method));
                    }
                }
            }
        }
        return count;
    }

    private static ZipOutputStream openJar(Path path) throws IOException {
        ZipOutputStream jar =
                new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(path)));
        jar.setLevel(Deflater.NO_COMPRESSION);
        return jar;
    }

    /** A crash or a failed assertion shows in the status, and leaves no verdicts. */
    private void check(List<ClassBytes> classes, int leastMethods, String option, String library)
            throws Exception {
        int count = write(classes);
        Workshop.Result result = new Workshop(folder).command(option, library, "kernels.jar");
        assertEquals(1, result.status());
        List<String> verdicts =
                result.output().lines().filter(line -> line.startsWith("calls.")).toList();
        long translated = verdicts.stream().filter(line -> line.endsWith(": translates")).count();
        System.out.println(translated + " of " + count + " methods translate");

        assertTrue(count > leastMethods && translated > count / 6,
            () -> result.errors().lines().reduce("", (earlier, last) -> last));
        assertEquals(count, verdicts.size());
        assertEquals(List.of(),
                result.errors().lines().filter(WRONG.asPredicate()).limit(10).toList());
    }
}
