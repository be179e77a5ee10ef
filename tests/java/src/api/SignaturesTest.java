package api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.FastMath;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.opencl.OpenCL;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the jar against Aparapi's signatures, as javap prints both. */
class SignaturesTest {
    private static Set<String> listed;
    private static Set<String> present;

    @BeforeAll
    static void readBoth() throws Exception {
        listed = signatures(Files.readString(Path.of(
                System.getProperty("tests.sourceRoot"), "tests/java/src/api/aparapi-3.0.txt")));
        Path jar =
                Path.of(Kernel.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<String> arguments =
                new ArrayList<>(List.of("-protected", "-constants", "-cp", jar.toString()));
        listed.stream().map(line -> line.split(":")[0]).distinct().forEach(arguments::add);
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        int status = ToolProvider.findFirst("javap").orElseThrow()
                .run(out, out, arguments.toArray(String[]::new));
        assertEquals(0, status, text::toString);
        present = signatures(text.toString());
    }

    @Test
    void nothingIsMissing() {
        assertTrue(listed.size() > 600, "the list was not read");
        assertEquals(Set.of(), without(listed, present));
    }

    @Test
    void littleIsAdded() {
        assertEquals(Set.of("com.aparapi.Kernel: protected int mad24(int, int, int);",
                "com.aparapi.Kernel: protected int mul24(int, int);",
                "com.aparapi.Kernel: public com.aparapi.Kernel put(short[]);",
                "com.aparapi.Kernel: public com.aparapi.Kernel get(short[]);",
                "com.aparapi.Kernel: public com.aparapi.Kernel put(java.lang.Object[]);",
                "com.aparapi.Kernel: public com.aparapi.Kernel get(java.lang.Object[]);"),
                without(present, listed));
    }

    @Test
    void annotationsAreKeptAtRunTime() throws Exception {
        List<Class<?>> types = new ArrayList<>(List.of(OpenCL.class.getDeclaredClasses()));
        types.addAll(List.of(Kernel.class.getDeclaredClasses()));
        types.add(FastMath.class);
        types.removeIf(type -> !type.isAnnotation());
        assertEquals(18, types.size());
        for (Class<?> type : types) {
            assertEquals(RetentionPolicy.RUNTIME, type.getAnnotation(Retention.class).value());
        }
    }

    @Test
    void annotationsHaveTheirTargetsAndDefaults() throws Exception {
        assertNull(Kernel.Local.class.getAnnotation(Target.class));
        assertNull(Kernel.Constant.class.getAnnotation(Target.class));
        assertEquals(Set.of(ElementType.METHOD, ElementType.FIELD),
                Set.of(Kernel.NoCL.class.getAnnotation(Target.class).value()));
        Class<?> mapping = Class.forName("com.aparapi.Kernel$OpenCLMapping");
        assertEquals("", mapping.getMethod("mapTo").getDefaultValue());
        assertEquals(false, mapping.getMethod("atomic32").getDefaultValue());
        assertEquals(false, mapping.getMethod("atomic64").getDefaultValue());
    }

    @Test
    void modesAndTheOldGettersAreDeprecated() throws Exception {
        for (Method method : Kernel.class.getMethods()) {
            assertEquals(method.getName().contains("ExecutionMode"),
                    method.isAnnotationPresent(Deprecated.class), method.toString());
        }
        for (Method method : Device.class.getMethods()) {
            assertEquals(method.getName().matches("(best|first).*"),
                    method.isAnnotationPresent(Deprecated.class), method.toString());
        }
        assertFalse(Kernel.class.isAnnotationPresent(Deprecated.class));
    }

    /** Each line that declares a class or a member, after the name of its class. */
    private static Set<String> signatures(String text) {
        Set<String> found = new TreeSet<>();
        String owner = null;
        for (String line : text.split("\\R")) {
            if (line.endsWith("{")) {
                owner = line.replaceAll(".*?(class|interface) ([\\w.$]+).*", "$2");
            }
            if (line.endsWith("{") || line.startsWith("  ")) {
                found.add(owner + ": " + line.trim());
            }
        }
        return found;
    }

    private static Set<String> without(Set<String> all, Set<String> removed) {
        Set<String> rest = new TreeSet<>(all);
        rest.removeAll(removed);
        return rest;
    }
}
