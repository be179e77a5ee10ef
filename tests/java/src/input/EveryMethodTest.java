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
    /** What the JVM itself gives a meaning to. A copy under another name would not have that. */
    private static final String INTRINSIC = "(?:lang/(?:Object|String|Class|Cloneable|Throwable"
            + "|\\w*Exception|\\w*Error|invoke/(?:LambdaMetafactory|StringConcatFactory)"
            + "|runtime/\\w+)|io/Serializable)(?:;|$)";

    /** The translator never reads the JDK's packages, so they are given other names. */
    private static final Pattern PLATFORM = Pattern.compile(
            "(?:^|(?<=[(;)\\[BCDFIJSZ]L)|(?<=^L))(?=java/(?!" + INTRINSIC + ")|javax/|jdk/|sun/)");

    /** Nothing in a real library is invalid, or needs more memory or time than there is. */
    private static final Pattern WRONG =
            Pattern.compile("is invalid|out of memory|translating it takes more than");

    @TempDir
    Path folder;

    @Test
    void javaBase() throws Exception {
        Path module = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("modules/java.base");
        check(read(module, true), 50_000);
    }

    @Test
    void guava() throws Exception {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of("/usr/share/java/guava.jar"))) {
            check(read(jar.getPath("/"), false), 10_000);
        }
    }

    private static List<ClassBytes> read(Path root, boolean isPlatform) throws IOException {
        List<ClassBytes> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
                classes.add(ClassBytes.rewrite(Files.readAllBytes(file), text ->
                        text.equals("<clinit>") ? "initialiser$"
                                : isPlatform ? PLATFORM.matcher(text).replaceAll("copy/") : text));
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
        return !Modifier.isAbstract(constructs ? owner.access() : method.access());
    }

    /** Gives the number of kernels. */
    private int write(List<ClassBytes> classes) throws IOException {
        int count = 0;
        try (ZipOutputStream library = openJar(folder.resolve("library.jar"));
                ZipOutputStream kernels = openJar(folder.resolve("kernels.jar"))) {
            for (ClassBytes owner : classes) {
                add(library, owner.name(), owner.bytes());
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
    private void check(List<ClassBytes> classes, int leastMethods) throws Exception {
        int count = write(classes);
        Workshop.Result result = new Workshop(folder).command("-cp", "library.jar", "kernels.jar");
        assertEquals(1, result.status());
        List<String> verdicts =
                result.output().lines().filter(line -> line.startsWith("calls.")).toList();
        long translated = verdicts.stream().filter(line -> line.endsWith(": translates")).count();
        System.out.println(translated + " of " + count + " methods translate");

        assertTrue(count > leastMethods && translated > count / 5,
            () -> result.errors().lines().reduce("", (earlier, last) -> last));
        assertEquals(count, verdicts.size());
        assertEquals(List.of(),
                result.errors().lines().filter(WRONG.asPredicate()).limit(10).toList());
    }
}
