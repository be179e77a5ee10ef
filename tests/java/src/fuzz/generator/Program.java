package fuzz.generator;

import fuzz.subject.Launch;
import fuzz.subject.MergeableSubject;
import fuzz.subject.StoringSubject;
import fuzz.subject.Subject;
import java.util.List;

/** The methods of one generated program. */
public final class Program {
    /** The class that {@link #source} declares. */
    public static final String CLASS_NAME = "Generated";

    /** Those of an entry method. */
    static final String PARAMETERS = "(int id, int size, int x, int y, int z, int pass)";

    private final long seed;
    private final Node methods;
    /** Whether it is from {@link LoopGenerator}, and so has fields too, and a kernel to itself. */
    private final boolean isOfLoops;

    Program(long seed, Node methods, boolean isOfLoops) {
        this.isOfLoops = isOfLoops;
        this.seed = seed;
        this.methods = methods;
    }

    public long seed() {
        return seed;
    }

    Node methods() {
        return methods;
    }

    Program with(Node otherMethods) {
        return new Program(seed, otherMethods, isOfLoops);
    }

    /** One kernel for all the programs, which runs the one whose index is in {@code chosen}. */
    public static String source(List<Program> programs) {
        if (programs.get(0).isOfLoops) {
            return indent("""
                    import bc2cl.Builtins;
                    import fuzz.subject.*;

                    public final class %s extends LoopSubject {
                    %s}
                    """.formatted(CLASS_NAME, programs.get(0).methods));
        }
        Launch launch = Launch.of(programs.get(0).seed);
        Class<?> base = !launch.isMergeable() ? Subject.class
                : launch.onlyStores() ? StoringSubject.class : MergeableSubject.class;
        StringBuilder text = new StringBuilder("""
                import fuzz.subject.*;
                import fuzz.subject.Model.*;
                import java.util.*;
                import java.util.function.IntUnaryOperator;

                public final class %s extends %s {
                @Override
                protected void work%s {
                """.formatted(CLASS_NAME, base.getName(), PARAMETERS));
        for (int i = 0; i < programs.size(); i++) {
            text.append(i + 1 < programs.size() ? "if (chosen[0] == " + i + ") " : "")
                    .append("program" + programs.get(i).seed + "(id, size, x, y, z, pass);")
                    .append(i + 1 < programs.size() ? "\nelse " : "\n");
        }
        text.append("}\n");
        programs.forEach(program -> text.append("\n").append(program.methods));
        return indent(text + "}\n");
    }

    private static String indent(String text) {
        StringBuilder indented = new StringBuilder();
        int level = 0;
        for (String line : text.split("\n")) {
            level -= line.startsWith("}") ? 1 : 0;
            indented.append(line.isEmpty() ? "" : "    ".repeat(level)).append(line).append('\n');
            level += line.endsWith("{") ? 1 : 0;
        }
        return indented.toString();
    }
}
