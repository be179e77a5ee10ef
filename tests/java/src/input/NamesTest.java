package input;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import input.Extremes.Program;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a class file calls things, it only ever names them. */
class NamesTest {
    /** Each is a legal name of a field or a method in a class file. */
    private static final List<String> NAMES = List.of("a\\\n#error x", "??=error x", "a??!", "x\\",
            "\"", "'", "a) { b(", "#define run", "\0", "\ud800", "-D x", "$(x)", "%n%s", "1st", "_",
            "__kernel", "_Pragma", "__builtin_trap", "kernel", "global", "return", "int4", "size_t",
            "INFINITY", "M_PI_F", "cles_khr_int64", "cl_khr_fp64", "THROW", "pending", "faults",
            "set_pending", "report_fault", "get_global_id", "atomic_cmpxchg", "min", "memcpy",
            "convert_int", "Subject_run", "x".repeat(5000));

    @TempDir
    Path folder;

    /** Each name is that of an array, of a method that can throw, and of a local in that. */
    @Test
    void anyNameRuns() throws Exception {
        String members = "int[] name%d = {%<d, 2}; int name%<d(int x) { int name%<d = x * x + 1;"
                + " return this.name%<d[x & 1] / name%<d + name%<d; }\n";
        Workshop workshop = new Workshop(folder).compile(new Program("",
                Extremes.each(NAMES.size(), members::formatted)
                + "protected long compute(int item) { return "
                + Extremes.each(NAMES.size(), i -> "name" + i + "(item) + ") + "0; }", ""));
        workshop.rewrite("Subject", text -> text.equals("Subject.java") ? "*/\n#error x\n??/\\"
                : text.matches("name\\d+") ? NAMES.get(Integer.parseInt(text.substring(4))) : text);
        workshop.instantiate().assertSameAsJvm(5);
    }

    @Test
    void aMappingNamesNothingButAFunctionOfScalars() throws Exception {
        Workshop workshop = new Workshop(folder).compile(new Program("", """
                @OpenCLMapping(mapTo = "popcount") int mapped(int x) { return 0; }
                protected long compute(int item) { return mapped(item); }""", ""));
        assertTrue(workshop.translate().output().contains("popcount("));
        String last = "popcount";
        for (String name : List.of("return", "sizeof", "__builtin_trap", "THROW", "printf", "abort",
                "atomic_inc", "sincos", "abs(0); abs", "abs acos", "native_\n#error x")) {
            String old = last;
            workshop.rewrite("Subject", text -> text.equals(old) ? name : text);
            Workshop.Result result = workshop.translate();
            assertEquals(1, result.status(), name);
            assertTrue(result.errors().contains("names no OpenCL function"), result.errors());
            last = name;
        }
    }

    /** Errors quote their source line, and must not be made to quote some other file's. */
    @Test
    void aSourceFileIsNoPath() throws Exception {
        Workshop workshop = new Workshop(folder).compile(new Program("",
                "protected long compute(int item) { return System.nanoTime(); } // secret", ""));
        assertTrue(workshop.translate().errors().contains("secret"));
        workshop.rewrite("Subject", text ->
                text.equals("Subject.java") ? folder + "/" + text : text);
        assertFalse(workshop.translate().errors().contains("secret"));
    }
}
