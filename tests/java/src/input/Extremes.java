package input;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Programs that are as deep or as long as is asked for, each in one way. */
final class Extremes {
    /** The members of a class Subject that extends Computation, and any classes beside it. */
    record Program(String name, String members, String otherClasses) {
        @Override
        public String toString() {
            return name;
        }
    }

    private Extremes() {
    }

    static String each(int count, IntFunction<String> piece) {
        return IntStream.range(0, count).mapToObj(piece).collect(Collectors.joining());
    }

    private static String compute(String body) {
        return "protected long compute(int item) { int x = item;\n" + body + "\nreturn x; }\n";
    }

    private static Program method(String name, int size, String body) {
        return new Program(size + " " + name, compute(body), "");
    }

    static Program nestedIfs(int depth) {
        return method("nested ifs", depth,
                each(depth, i -> "if (x % 1021 != " + i + ") { x += 7;\n")
                        + "} else { x *= 3; }\n".repeat(depth));
    }

    static Program nestedLoops(int depth) {
        return method("nested loops", depth, "do { x += 3;\n".repeat(depth)
                + each(depth, i -> "} while (x++ == " + (i + 3 * depth) + ");\n"));
    }

    static Program nestedHandlers(int depth) {
        return method("nested try blocks", depth,
                each(depth, i -> "try { x += 100 / (item - " + i + ");\n")
                        + each(depth, i -> "} catch (ArithmeticException e) { x ^= " + i + ";}\n"));
    }

    static Program elseIfs(int count) {
        return method("else ifs", count,
                each(count, i -> "if (x == " + i + ") x = x * " + i + " / (item + 1); else\n")
                        + "x = 0;");
    }

    static Program conditions(int count) {
        return method("conditions", count,
                "if (" + each(count, i -> "x * " + i + " != 77 && ") + "x > 2) x++;");
    }

    static Program nestedExpression(int depth) {
        return method("nested operators", depth,
                "x = " + each(depth, i -> "item " + "+*^".charAt(i % 3) + " (") + "x"
                        + ")".repeat(depth) + ";");
    }

    static Program cases(int count) {
        return method("cases", count,
                "switch (x) {" + each(count, i -> "case " + 3 * i + ": x += " + i + ";\n") + "}");
    }

    static Program dimensions(int count) {
        String index = "[0]".repeat(count);
        return method("dimensions", count, "int" + "[]".repeat(count) + " a = new int"
                + "[1]".repeat(count) + "; a" + index + " = x; x += a" + index + ";");
    }

    static Program callChain(int depth) {
        return new Program(depth + " nested calls", compute("x = f0(x);")
                + each(depth, i -> "int f" + i + "(int x) { return f" + (i + 1) + "(x + 1) * 3;}\n")
                + "int f" + depth + "(int x) { return x; }", "");
    }

    /** Each method calls the next from two places, so there are 2^depth chains to the leaf. */
    static Program callTree(int depth, String leaf) {
        return new Program("a call tree " + depth + " deep", compute("x = f0(x);")
                + each(depth, i -> ("int f%d(int x) { return x %% 3 == 0 ? f%d(x + 1) * 5"
                        + " : f%<d(x * 7) - 1; }\n").formatted(i, i + 1))
                + "int f" + depth + "(int x) { " + leaf + " return x; }", "");
    }

    static Program mutualRecursion(int count) {
        return new Program(count + " mutually recursive methods", compute("x = f0(x, item);")
                + each(count, i -> ("int f%d(int x, int n) {"
                        + " return n == 0 ? x : f%d(x * 3, n - 1) + x; }\n")
                        .formatted(i, (i + 1) % count)), "");
    }

    static Program hierarchy(int depth) {
        return new Program(depth + " superclasses", compute("x = new C0().f(x);"),
                each(depth, i -> "class C" + i + " extends C" + (i + 1) + " { }\n")
                        + "class C" + depth + " { int f(int x) { return x + 1; } }");
    }

    /** Objects that hold each other in a row, made on the host or in the kernel. */
    static Program fieldChain(int depth, boolean onHost) {
        String read = ".next".repeat(depth) + ".value;";
        return new Program(depth + " nested objects" + (onHost ? " on the host" : ""),
                onHost ? "final C0 first = new C0(5);" + compute("x += first" + read)
                        : compute("x += new C0(x)" + read),
                each(depth, i -> ("class C%d { final C%d next;"
                        + " C%1$d(int x) { next = new C%2$d(x); } }\n").formatted(i, i + 1))
                        + "class C%d { final int value; C%<d(int x) { value = x; } }"
                                .formatted(depth));
    }

    static Program nestedAnnotations(int depth) {
        return new Program(depth + " nested annotations",
                each(depth, i -> "@A" + i + "(") + "1" + ")".repeat(depth) + compute(""),
                each(depth, i -> "@interface A" + i + " { "
                        + (i + 1 < depth ? "A" + (i + 1) : "int") + " value(); }\n"));
    }

    /** Each place that makes an array is a kind of object. */
    static Program allocations(int count) {
        return new Program(count + " places that make arrays",
                compute(each(count / 100, i -> "x = f" + i + "(x);\n"))
                        + each(count / 100, i -> "int f" + i + "(int x) {\n"
                                + "x += new int[] {x, 1}[x & 1];\n".repeat(100) + "return x; }\n"),
                "");
    }

    /** Methods of about 6,000 operations, each called with so many kinds of argument. */
    static Program operations(int methods, int kinds) {
        return new Program(methods + " long methods for " + kinds + " kinds of argument",
                each(kinds, i -> "final int[] a" + i + " = {" + i + "};\n")
                        + compute(each(kinds, i -> "x = all(a" + i + ", x);\n"))
                        + "int all(int[] a, int x) {"
                        + each(methods, i -> "x = f" + i + "(a, x);\n")
                        + "return x; }\n"
                        + each(methods, i -> "int f" + i + "(int[] a, int x) { int y = a[0];\n"
                                + "x = x * x + y ^ x >> y;\n".repeat(1500) + "return x; }\n"), "");
    }
}
