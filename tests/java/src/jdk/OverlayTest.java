package jdk;

import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import input.ClassBytes;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds each public method that the device library has in the JDK's packages against the JDK's own.
 * The list comes from the library's class files, so a new method is tested as soon as it is there.
 */
class OverlayTest {
    private static final String INEXACT = "sin|cos|tan|asin|acos|atan2?|sinh|cosh|tanh|exp|expm1"
            + "|log|log10|log1p|pow|cbrt|hypot";

    /** What plain calls cannot compare, and the test that does. */
    private static final Map<String, String> TESTED_ELSEWHERE = Map.ofEntries(
            entry("java/lang/(Strict)?Math (" + INEXACT + ") .*", "maths/RoutinesTest"),
            entry("java/lang/(Strict)?Math random .*|.*/ThreadLocalRandom .*"
                    + "|java/util/Random <init> \\(\\)V", "jdk/Sharing"),
            entry("\\S*(Exception|Error|Throwable) .*", "library/MessagesTest"),
            entry("java/lang/(Object|Class|Record) .*|.* identityHashCode .*",
                    "library/EqualityTest"),
            entry("java/lang/Enum .*|.*/ConcurrentHashMapPatch .*", "jdk/Containers"),
            entry(".*/AtomicReferencePatch .*", "jdk/Scratch"),
            entry("java/util/HashMapPatch .*", "jdk/Scratch"),
            entry("java/security/.*", "jdk/Texts"),
            entry("java/util/zip/.*Patch .*", "jdk/Values"),
            entry("java/time/\\w*Patch .*", "jdk/Times"),
            entry("java/time/zone/.*|java/lang/Appendable .*|java/net/.*|.*/MatcherPatch .*",
                    "jdk/Texts"),
            entry("jdk/internal/(misc|util)/(?!ByteArray|DecimalDigits|InternalLock).*",
                    "jdk/Strings"),
            entry("jdk/internal/misc/InternalLock .*", "jdk/Readers"),
            entry("jdk/internal/util/ByteArray.*", "jdk/Buffers"),
            entry("jdk/internal/util/DecimalDigitsPatch .*", "jdk/BigNumbers"),
            entry("java/math/.*Patch .*", "jdk/BigNumbers"),
            entry("jdk/internal/foreign/.*", "jdk/SegmentsTest"),
            entry("java/nio/MappedByteBuffer .*", "jdk/Buffers"));

    @TempDir
    Path folder;

    /** Each is a class's name, a method's and its descriptor. */
    private static List<String> overlayMethods() throws IOException {
        Path classes = Path.of(System.getProperty("tests.buildRoot"),
                "codegen/library/library_classes.c.work/classes");
        List<String> methods = new ArrayList<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                ClassBytes type =
                        ClassBytes.rewrite(Files.readAllBytes(file), UnaryOperator.identity());
                if (type.name().matches("(java|jdk)/[^$]*")) {
                    type.methods().stream().filter(OverlayTest::isPublicCode).forEach(method ->
                            methods.add(type.name() + " " + method.name() + " "
                                    + method.descriptor()));
                }
            }
        }
        return methods;
    }

    private static boolean isPublicCode(ClassBytes.Member method) {
        int bridge = 0x40;
        return (method.access() & (Modifier.PUBLIC | Modifier.ABSTRACT | Modifier.NATIVE | bridge))
                == Modifier.PUBLIC;
    }

    private static List<String> methodsToCall() throws IOException {
        String elsewhere = String.join("|", TESTED_ELSEWHERE.keySet());
        return overlayMethods().stream().filter(method -> !method.matches(elsewhere)).toList();
    }

    @Test
    void everyMethodHasATest() throws Exception {
        List<String> all = overlayMethods();
        TESTED_ELSEWHERE.forEach((methods, test) -> {
            assertTrue(all.stream().anyMatch(method -> method.matches(methods)), methods);
            assertTrue(Files.exists(JdkTest.SOURCES.resolve(test + ".java")), test);
        });
        List<OverlayCall> calls = OverlayCall.of(methodsToCall());
        assertTrue(calls.size() > 700, calls.size() + " calls");
        assertEquals(List.of(),
                calls.stream().filter(call -> !call.hasSamples()).map(Object::toString).toList());
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(ints = {8, 17, 25})
    void givesTheJdksResults(int version) throws IOException {
        Path list = Files.write(folder.resolve("methods"), methodsToCall());
        for (boolean isStrict : new boolean[] {true, false}) {
            JdkTest.jvmOf(version, folder, Stream.of("OverlayCalls")).limit(3000)
                    .options("-Dbc2cl.strict=" + isStrict)
                    .run(OverlayCalls.class, "" + list, "" + folder).assertSuccess();
        }
    }
}
