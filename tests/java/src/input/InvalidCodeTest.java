package input;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import input.Extremes.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code that the JVM would not verify or link is refused, with the rule that it breaks. */
class InvalidCodeTest {
    private static final String MEMBERS = """
            int[] ints;
            byte[] bytes;
            Other other;
            static class Base { int value; private int get() { return value; } }
            static class Other { }
            protected long compute(int item) { %s }
            """;

    @TempDir
    Path folder;

    private Workshop compile(String body) throws Exception {
        Workshop workshop =
                new Workshop(folder).compile(new Program("", MEMBERS.formatted(body), ""));
        assertEquals(0, workshop.translate().status(), "before the change");
        return workshop;
    }

    private static void assertRefused(Workshop workshop, String rule) throws Exception {
        Workshop.Result result = workshop.translate();
        assertEquals(1, result.status(), result.errors());
        assertTrue(result.errors().contains(rule), result.errors());
    }

    /** The bytes are in hexadecimal, and a dot in those to be found is any digit. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        an unassigned local | int x = item; return x; | 1b3d1c85 | 1b571c85 | may not hold its type
        a local of another type | int x = item; x++; return x; | 3d840201 | 3d0b4500 | may not hold
        half of a long | long x = item; item = 1; return x; | 41043c20 | 41043e20 | may not hold
        an int as a reference | int x = item; return x; | 1b3d1c85 | 1b4d1c85 | has the wrong type
        an empty stack | return item + 1; | 1b046085 | 1b006085 | underflows
        elements of another type | return bytes[item]; | 1b3385 | 1b2e85 | uses a byte[] as an int[]
        the length of an object | Object o = other; int[] a = ints; return a.length; \
            | 2dbe85 | 2cbe85 | uses a Subject$Other as a java.lang.Object[]
        a field of another class | Object o = other; Base b = new Base(); return b.value; \
            | 4e2db4 | 4e2cb4 | uses a Subject$Other as a Subject$Base
        a method of another class | Object o = ints; Base b = new Base(); return b.get(); \
            | 4e2db6 | 4e2cb6 | uses an int[] as a Subject$Base
        no constructor | return new Base().value; | 59b7....b4 | 00000000b4 | before its constructor
        """)
    void patchedCode(String name, String body, String found, String replacement, String rule)
            throws Exception {
        Workshop workshop = compile(body);
        Path file = folder.resolve("Subject.class");
        String digits = HexFormat.of().formatHex(Files.readAllBytes(file));
        assertEquals(1, Pattern.compile(found).matcher(digits).results().count());
        Files.write(file, HexFormat.of().parseHex(digits.replaceFirst(found, replacement)));
        assertRefused(workshop, rule);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"java/lang/String, cannot extend java.lang.String",
        "java/lang/Runnable, cannot extend java.lang.Runnable", "Subject$Base, form a cycle"})
    void anImpossibleSuperclass(String superclass, String rule) throws Exception {
        Workshop workshop = compile("return new Base().get();");
        workshop.rewrite("Subject$Base", text ->
                text.equals("java/lang/Object") ? superclass : text);
        assertRefused(workshop, rule);
    }

    /** Each of 2,000 methods has a type of 60 KB, which is stored once. */
    @Test
    void oneLongNameUsedOverAndOver() throws Exception {
        Workshop workshop = new Workshop(folder).compile(new Program("",
                MEMBERS.formatted("return 0;")
                        + Extremes.each(2000, i -> "void f" + i + "(short s) {}"), ""));
        workshop.rewrite("Subject", text ->
                text.equals("(S)V") ? "(L" + "a".repeat(60_000) + ";)V" : text);
        assertRefused(workshop, "names that the class uses add up to more than 64 MB");
    }
}
