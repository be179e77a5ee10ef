package fuzz.generator;

import fuzz.generator.Scope.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Generates the statements of one method. Every loop counts a few rounds in a variable that
 * nothing else assigns, and every jump is conditional, so no code is unreachable.
 */
final class Statements {
    private static final int EXPRESSION_DEPTH = 3;
    private static final int NESTING = 3;
    private static final List<String> CAUGHT = List.of("ArithmeticException",
            "IndexOutOfBoundsException", "NullPointerException | ClassCastException",
            "IllegalStateException", "IllegalArgumentException | NegativeArraySizeException");

    private final Dice dice;
    private int budget;
    private int nesting;

    /** The budget is about how many statements to make. */
    Statements(Dice dice, int budget) {
        this.dice = dice;
        this.budget = budget;
    }

    /** Declares a few variables, and spends the whole budget. */
    List<Node> body(Scope scope) {
        List<Node> body = new ArrayList<>();
        for (int i = Math.min(budget / 2, 3); i > 0; i--) {
            body.add(declaration(scope));
        }
        while (budget > 0) {
            body.add(statement(scope));
        }
        return body;
    }

    /** Statements that make the result depend on each variable from {@code first} on. */
    static List<Node> notes(Scope scope, int first) {
        List<Node> notes = new ArrayList<>();
        for (Variable variable : scope.variables.subList(first, scope.variables.size())) {
            String digest = variable.type().digest(variable.name());
            if (scope.has(Feature.INSTANCE)) {
                notes.add(Node.statement("note(id, " + digest + ");"));
            }
        }
        return notes;
    }

    /** Statements that store some of the variables' objects for the host. */
    List<Node> results(Scope scope) {
        List<Node> stores = new ArrayList<>();
        for (Variable variable : scope.variables) {
            if (scope.has(Feature.RESULTS) && variable.type().canReachHost() && dice.chance(60)) {
                String place = HeapGrammar.PLACES_ON_HOST.get(variable.type());
                stores.add(place != null && dice.chance(60)
                        ? Node.statement(place, " = " + variable.name() + ";")
                        : Node.statement("publish(id, " + dice.between(0, 3) + ", "
                                + variable.name() + ");"));
            }
        }
        return stores;
    }

    /** One of the types that the scope's features allow, and often one already in use. */
    static Type anyType(Dice dice, Scope scope) {
        if (!scope.variables.isEmpty() && dice.chance(30)) {
            return dice.pick(scope.variables).type();
        }
        List<Type> types =
                Arrays.stream(Type.values()).filter(t -> t.isAvailable(scope.features)).toList();
        return dice.pick(types, type -> type == Type.INT || type == Type.CELL ? 3 : 1);
    }

    Node expression(Scope scope, Type type) {
        return new Expressions(dice, scope).expand(type.symbol(), EXPRESSION_DEPTH);
    }

    private Node statement(Scope scope) {
        if (scope.has(Feature.EXITS) && dice.chance(nesting > 0 ? 18 : 8)) {
            return exit(scope);
        }
        budget--;
        if (nesting < NESTING && budget > 0 && dice.chance(45)) {
            return compound(scope);
        }
        if (nesting > 0 && dice.chance(25)) {
            return jump(scope);
        }
        List<Variable> references = scope.variables.stream()
                .filter(variable -> variable.assignable() && !variable.type().isPrimitive())
                .toList();
        if (nesting > 0 && !references.isEmpty() && dice.chance(35)) {
            return succession(scope, dice.pick(references));
        }
        boolean canAssign = scope.has(Feature.INSTANCE) || !scope.variables("intPlace").isEmpty();
        if (!canAssign || dice.chance(20)) {
            return declaration(scope);
        }
        return Node.statement(
                new Expressions(dice, scope).expand(Node.STATEMENT, EXPRESSION_DEPTH + 1));
    }

    /** A side exit, sometimes with more code after it, which only the JVM runs. */
    Node exit(Scope scope) {
        Node condition = new Expressions(dice, scope).expand("rare", EXPRESSION_DEPTH - 1);
        Node visit = Node.statement("Jvm.visit(id, ", expression(scope, Type.INT), ");");
        Node rest = nesting < NESTING && dice.chance(30) ? block(scope) : Node.list(List.of());
        return Node.statement("if (", condition, ") {\n", visit, rest, "}");
    }

    Node declaration(Scope scope) {
        Type type = anyType(dice, scope);
        Node value = expression(scope, type);
        boolean isFinal = scope.has(Feature.LAMBDAS) && dice.chance(40);
        String name = dice.name("v");
        scope.variables.add(new Variable(name, type, !isFinal, isFinal));
        return Node.statement(isFinal ? "final " : "", type.java + " " + name + " = ", value, ";");
    }

    /** Gives a variable another object, while the one from the last round is still in use. */
    private Node succession(Scope scope, Variable variable) {
        Type type = variable.type();
        Scope others = scope.nested();
        others.variables.removeIf(each -> each.type() == type);
        Node next = expression(others, type);
        String old = dice.name("old");
        scope.variables.add(new Variable(old, type, true, false));
        return Node.statement(type.java + " " + old + " = " + variable.name() + ";\n",
                variable.name() + " = ", next, ";");
    }

    private Node jump(Scope scope) {
        Node jump;
        if (!scope.jumps.isEmpty() && (!scope.mayReturn || dice.chance(80))) {
            jump = Node.statement(dice.pick(scope.jumps));
        } else if (scope.result == null) {
            jump = Node.statement("return;");
        } else {
            jump = Node.statement("return ", expression(scope, scope.result), ";");
        }
        return Node.statement("if (", expression(scope, Type.BOOLEAN), ") {\n", jump, "}");
    }

    private Node compound(Scope scope) {
        if (scope.has(Feature.HANDLERS) && dice.chance(35)) {
            return attempt(scope);
        }
        return switch (dice.between(0, 9)) {
            case 0 -> Node.statement(
                    "if (", expression(scope, Type.BOOLEAN), ") {\n", block(scope), "}");
            case 1, 2 -> Node.statement("if (", expression(scope, Type.BOOLEAN), ") {\n",
                    block(scope), "} else {\n", block(scope), "}");
            case 3 -> labelledBlock(scope);
            case 4, 5 -> choice(scope);
            default -> loop(scope);
        };
    }

    private Node block(Scope outer) {
        Scope scope = outer.nested();
        List<Node> statements = new ArrayList<>();
        nesting++;
        do {
            statements.add(statement(scope));
        } while (budget > 0 && dice.chance(55));
        nesting--;
        statements.addAll(notes(scope, outer.variables.size()));
        return Node.list(statements);
    }

    private Node labelledBlock(Scope outer) {
        Scope scope = outer.nested();
        String label = dice.name("block");
        scope.jumps.add("break " + label + ";");
        return Node.statement(label + ": {\n", block(scope), "}");
    }

    private Node loop(Scope outer) {
        Scope scope = outer.nested();
        String label = dice.name("loop");
        String i = dice.name("i");
        scope.jumps.addAll(List.of("break " + label + ";", "continue " + label + ";"));
        scope.variables.add(new Variable(i, Type.INT, false, false));
        String counter = "int " + i + " = 0;\n" + label;
        int lastForm = !scope.has(Feature.OPEN_LOOPS) ? 1
                : Type.INTS.isAvailable(scope.features) ? 5 : 4;
        return switch (dice.between(0, lastForm)) {
            case 0 -> Node.statement(label + ": for (int " + i + " = 0; " + i + " < ",
                    dice.between(1, 4), "; " + i + "++) {\n", block(scope), "}");
            case 1 -> Node.statement(label + ": for (int " + i + " = 3 & ",
                    expression(outer, Type.INT), "; " + i + " >= 0; " + i + "--) {\n",
                    block(scope), "}");
            case 2 -> Node.statement(counter + ": while (" + i + "++ < 4 && ",
                    expression(scope, Type.BOOLEAN), ") {\n", block(scope), "}");
            case 3 -> Node.statement(counter + ": do {\n", block(scope),
                    "} while (++" + i + " < 4 && ", expression(scope, Type.BOOLEAN), ");");
            case 4 -> Node.statement(counter + ": while (true) {\nif (++" + i + " > (3 & ",
                    expression(scope, Type.INT), ")) {\nbreak;\n}\n", block(scope), "}");
            default -> Node.statement(label + ": for (int " + i + " : ",
                    expression(outer, Type.INTS), ") {\n", block(scope), "}");
        };
    }

    /** A switch, dense or sparse, with its default anywhere and some cases falling through. */
    private Node choice(Scope outer) {
        Scope scope = outer.nested();
        scope.jumps.add("break;");
        int scale = dice.pick(List.of(1, 1, 1000, 1 << 29));
        List<String> labels = new ArrayList<>(List.of("default"));
        for (int value = -2; value < 4; value++) {
            labels.add(dice.between(0, labels.size()), "case " + value * scale);
        }
        Collections.rotate(labels, dice.between(0, 6));
        List<Node> cases = new ArrayList<>();
        for (String label : labels.subList(0, dice.between(2, 5))) {
            cases.add(dice.chance(25) ? Node.statement(label + ":")
                                      : Node.statement(label + ": {\n", block(scope),
                                              dice.chance(70) ? "break;\n}" : "}"));
        }
        return Node.statement("switch (", expression(outer, Type.INT), " % 4 * " + scale + ") {\n",
                Node.list(cases), "}");
    }

    private Node attempt(Scope scope) {
        List<Object> parts = new ArrayList<>(List.of("try {\n", block(scope)));
        boolean hasFinally = dice.chance(40);
        List<String> caught = new ArrayList<>();
        if (dice.chance(50)) {
            caught.add(dice.pick(CAUGHT));
        }
        if (caught.isEmpty() && !hasFinally || dice.chance(40)) {
            caught.add("RuntimeException");
        }
        for (String types : caught) {
            String name = dice.name("e");
            parts.add("} catch (" + types + " " + name + ") {\n");
            parts.add(handler(scope, name));
        }
        if (hasFinally) {
            parts.addAll(List.of("} finally {\n", block(scope)));
        }
        parts.add("}");
        return Node.statement(parts.toArray());
    }

    private Node handler(Scope scope, String exception) {
        List<Node> statements = new ArrayList<>(block(scope).parts());
        if (scope.has(Feature.INSTANCE) && dice.chance(50)) {
            statements.add(0, Node.statement("noteThrown(id, " + exception + ");"));
        }
        if (dice.chance(20)) {
            statements.add(Node.statement("if (", expression(scope, Type.BOOLEAN),
                    ") {\nthrow " + exception + ";\n}"));
        }
        return Node.list(statements);
    }
}
