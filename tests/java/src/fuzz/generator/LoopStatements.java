package fuzz.generator;

import static fuzz.generator.LoopTerms.converted;
import static fuzz.generator.LoopTerms.isReal;

import fuzz.generator.LoopTerms.Variable;
import fuzz.generator.Tables.Table;
import fuzz.subject.LoopSubject;
import java.util.ArrayList;
import java.util.List;

/** The statements of a loop program. Each writes only elements that are its work-item's own. */
final class LoopStatements {
    /** Those that the loop now being written has begun to use, with their declarations. */
    final List<Variable> accumulators = new ArrayList<>();
    final List<Node> declarations = new ArrayList<>();
    /** Whether a loop around the present one runs it several times. */
    boolean isRepeated;
    /** What leaves the present method. */
    String returning = "return;";

    private final Dice dice;
    private final LoopShape shape;
    private final Tables tables;
    /** Tables with a row for each work-item, which any of its loops may read and write. */
    private final List<Table> states = new ArrayList<>();

    LoopStatements(Dice dice, LoopShape shape, Tables tables) {
        this.dice = dice;
        this.shape = shape;
        this.tables = tables;
    }

    /** Any statement for the body of a loop, which goes on to its next iteration. */
    Node inLoop(LoopTerms terms) {
        return switch (dice.between(0, 19)) {
            case 0, 1, 2 -> store(terms);
            case 3, 4 -> prefix(terms);
            case 5, 6 -> updateOfState(terms);
            case 7 -> dependenceThroughMemory(terms);
            case 8, 9, 10 -> branch(terms, true);
            case 11 -> dice.chance(40) ? atomic(terms) : compaction(terms);
            default -> pure(terms);
        };
    }

    /** One that changes nothing but variables. */
    Node pure(LoopTerms terms) {
        Type type = terms.anyType();
        return switch (dice.between(0, 15)) {
            case 0, 1 -> local(terms);
            case 2 -> branch(terms, false);
            case 3 -> Node.statement("if (", terms.condition(), ") {\n",
                    accumulator(terms, Type.INT).name() + "++;\n}");
            default -> recurrence(terms, type, terms.term(type, 2));
        };
    }

    Node local(LoopTerms terms) {
        Variable variable = new Variable(dice.name("v"), terms.anyType());
        Node declaration = Node.statement(variable.type().java + " " + variable.name() + " = ",
                terms.term(variable.type(), 2), ";");
        terms.variables.add(variable);
        return declaration;
    }

    Node recurrence(LoopTerms terms, Type type, Node term) {
        String sum = accumulator(terms, type).name();
        return switch (dice.between(0, 15)) {
            case 0, 1 -> Node.statement(sum + " = Math." + dice.pick(List.of("min", "max")) + "("
                    + sum + ", ", term, ");");
            case 2, 3 -> isReal(type)
                    ? Node.statement(sum + " = Math.fma(", term, ", ", terms.leaf(type),
                            ", " + sum + ");")
                    : Node.statement(sum + dice.pick(List.of(" ^= ", " |= ", " &= ", " *= 1 | ")),
                            term, ";");
            case 4 -> Node.statement(sum + " = " + sum + " * " + (isReal(type) ? "0.75f" : "31"),
                    " + ", term, ";");
            case 5 -> Node.statement(sum + " = ", term, " - " + sum + ";");
            case 6 -> Node.statement(sum + " -= ", term, ";");
            case 7, 8 -> argumentOfExtreme(terms, type, sum, term);
            case 9 -> Node.statement(accumulator(terms, type).name() + " += " + sum + ";\n"
                    + sum + dice.pick(List.of(" = ", " += ")), term, ";");
            default -> Node.statement(sum + " += ", term, ";");
        };
    }

    /** A total of bytes and shorts, which may be taken in any order and loaded in words. */
    Node narrowTotal(LoopTerms terms) {
        Type type = dice.chance(80) ? Type.INT : Type.LONG;
        return Node.statement(accumulator(terms, type).name() + dice.pick(List.of(" += ", " ^= ")),
                terms.narrowLoad(type), " * ",
                dice.chance(70) ? terms.narrowLoad(type) : terms.walk.position(), ";");
    }

    private Node argumentOfExtreme(LoopTerms terms, Type type, String best, Node term) {
        String value = dice.name("v");
        String test = dice.pick(List.of(" > ", " >= ", " < "));
        return Node.statement(type.java + " " + value + " = ", term, ";\nif (" + value + test + best
                + ") {\n" + best + " = " + value + ";\n" + accumulator(terms, Type.INT).name()
                + " = " + terms.walk.position() + ";\n}");
    }

    /** A new one as a rule, so that few recurrences are tangled with each other. */
    Variable accumulator(LoopTerms terms, Type type) {
        List<Variable> known = accumulators.stream().filter(each -> each.type() == type).toList();
        if (!known.isEmpty() && dice.chance(30)) {
            return dice.pick(known);
        }
        Variable variable = new Variable(dice.name("sum"), type);
        Object first = dice.chance(60) ? dice.pick(List.of("0", "0", isReal(type) ? "-0f" : "-1"))
                : terms.following(List.of()).inside(null).leaf(type);
        declarations.add(Node.statement(type.java + " " + variable.name() + " = ", first, ";"));
        accumulators.add(variable);
        if (dice.chance(15)) {
            terms.variables.add(variable);
        }
        return variable;
    }

    private Node branch(LoopTerms terms, boolean hasEffects) {
        Node condition = terms.condition();
        if (dice.chance(15)) {
            return Node.statement("if (", condition, ") {\ncontinue;\n}");
        }
        List<Node> sides = new ArrayList<>();
        for (int left = dice.chance(35) ? 2 : 1; left > 0; left--) {
            LoopTerms inner = terms.inside(terms.walk);
            sides.add(Node.list(List.of(hasEffects ? inLoop(inner) : pure(inner))));
        }
        return sides.size() == 1 ? Node.statement("if (", condition, ") {\n", sides.get(0), "}")
                : Node.statement("if (", condition, ") {\n", sides.get(0), "} else {\n",
                        sides.get(1), "}");
    }

    Node store(LoopTerms terms) {
        Type type = terms.anyType();
        return store(terms, terms.elementFor(type), terms.term(type, 2));
    }

    /** Stores into a new table, for this iteration or outside loops for this work-item. */
    Node store(LoopTerms terms, Type element, Node value) {
        String place = terms.ownElement(isRepeated ? "state" : LoopSubject.STORED_ONCE, element);
        return assignment(place, element, value);
    }

    Node assignment(String place, Type element, Node value) {
        return dice.chance(75) ? Node.statement(place + " = (" + element.java + ") ", value, ";")
                : Node.statement(place + dice.pick(List.of(" += ", " *= ")), value, ";");
    }

    /** A running sum or a filter, which stores each step. */
    private Node prefix(LoopTerms terms) {
        Type type = terms.anyType();
        String sum = accumulator(terms, type).name();
        Node step = isReal(type) && dice.chance(50)
                ? Node.statement(sum + " += 0.25f * (", terms.term(type, 1), " - " + sum + ");")
                : Node.statement(sum + " += ", terms.term(type, 1), ";");
        Node store = store(terms, terms.elementFor(type), Node.of(type.symbol(), sum));
        return Node.of(Node.STATEMENT,
                Node.list(dice.chance(70) ? List.of(step, store) : List.of(store, step)));
    }

    private Table state(LoopTerms terms) {
        if (states.isEmpty() || dice.chance(20)) {
            states.add(tables.add("state", terms.elementFor(terms.anyType()), terms.evenLayout(),
                    shape.items(), shape.padded()));
        }
        Table state = dice.pick(states);
        return dice.chance(12) ? tables.alias(state) : state;
    }

    private Node updateOfState(LoopTerms terms) {
        Table state = state(terms);
        Type type = terms.anyType();
        String place = terms.walk.at(state);
        return switch (dice.between(0, 3)) {
            case 0 -> recurrence(terms, type, converted(place, state.element(), type));
            case 1 -> Node.statement(accumulator(terms, type).name() + " += " + place + " = ("
                    + state.element().java + ") ", terms.term(type, 1), ";");
            default -> assignment(place, state.element(), terms.term(type, 1));
        };
    }

    private Node dependenceThroughMemory(LoopTerms terms) {
        Table state = state(terms);
        Table source = dice.chance(25) ? tables.alias(state) : state;
        return Node.statement(state.at(anyColumn(terms)) + " = (" + state.element().java + ") ("
                + source.at(anyColumn(terms)) + " + ", terms.term(terms.anyType(), 1), ");");
    }

    private String anyColumn(LoopTerms terms) {
        String at = terms.walk.position();
        return switch (dice.between(0, 8)) {
            case 0, 1 -> "(" + at + " + 1)";
            case 2 -> "(n - " + at + ")";
            case 3 -> "(" + at + " / 2)";
            case 4 -> "(" + terms.load(Type.INT) + " & 3)";
            case 5 -> "2";
            default -> at;
        };
    }

    /** Appends the values that pass a test to the work-item's row. */
    private Node compaction(LoopTerms terms) {
        Table state = state(terms);
        String count = dice.name("count");
        declarations.add(Node.statement("int " + count + " = 0;"));
        String place = state.at(isRepeated ? "(" + count + "++ % pitch)" : count + "++");
        return Node.statement("if (", terms.condition(), ") {\n" + place + " = ("
                + state.element().java + ") ", terms.term(terms.anyType(), 1), ";\n}");
    }

    /** Reals are small and whole, so that their sum is the same in any order. */
    Node atomic(LoopTerms terms) {
        String bins = dice.name("bins");
        Type type = terms.anyType();
        tables.declare("%s[] %s = %s".formatted(type.java, bins, isReal(type)
                ? "new " + type.java + "[16]" : type.java + "s(" + tables.nextSeed() + ", 16)"));
        Object value = isReal(type)
                ? Node.of(Node.TEXT, "(" + type.java + ") (", terms.leaf(Type.INT), " % 4)")
                : terms.leaf(type);
        return Node.statement("Builtins.atomic" + dice.pick(List.of("Add", "Add", "Max")) + "("
                + bins + ", ", terms.leaf(Type.INT), " & 15, ", value, ");");
    }

    /** Leaves the loop, or the method, at a place that data or a recurrence decides. */
    Node jump(LoopTerms terms) {
        Object condition = terms.walk != null && !accumulators.isEmpty() && dice.chance(20)
                ? dice.pick(accumulators).name() + " > " + dice.between(1, 30)
                : terms.rare(dice.pick(List.of(10, 50, 200)) / (terms.walk == null ? 4 : 1));
        return Node.statement("if (", condition, ") {\n",
                terms.walk != null && dice.chance(60) ? "break;" : returning, "\n}");
    }

    Node sideExit(LoopTerms terms) {
        Node condition = terms.rare(dice.pick(List.of(1, 3, 10)));
        return dice.chance(80)
                ? Node.statement("if (", condition, ") {\nJvm.visit(id, ", terms.leaf(Type.INT),
                        ");\n}")
                : Node.statement("if (", condition, ") {\nthrow new IllegalStateException();\n}");
    }
}
