package fuzz.generator;

import fuzz.subject.Launch;
import java.util.ArrayList;
import java.util.List;

/**
 * Generates code with barriers. The control flow around them depends only on what a whole group
 * agrees on; between them is ordinary code, in which work-items go their own ways.
 */
final class GroupWork {
    private static final int NESTING = 3;

    private final Dice dice;
    private final long seed;
    private final List<Node> methods;
    /** One place at most, so that there is no doubt which fault is reported. */
    private boolean mayFault;
    private int budget;

    /** Helpers that have barriers are added to {@code methods}. */
    GroupWork(Dice dice, long seed, List<Node> methods) {
        this.dice = dice;
        this.seed = seed;
        this.methods = methods;
        mayFault = dice.chance(50);
        budget = dice.between(3, 7);
    }

    /** The opening declares the variables that the scope already has. */
    Node body(Scope scope, List<Node> opening) {
        scope.mayReturn = false;
        List<Node> body = new ArrayList<>(opening);
        for (int i = 0; i < 3; i++) {
            body.add(new Statements(dice, 0).declaration(scope));
        }
        // The first exchange fills the tile, whose first element later conditions read.
        Node first = exchange(scope);
        List<Node> rest = new ArrayList<>();
        while (budget > 0) {
            rest.add(statement(scope, List.of("return;"), 0));
        }
        if (scope.has(Feature.EXITS)) {
            rest.add(dice.between(0, rest.size()), exit());
        }
        rest.addAll(new Statements(dice, 0).results(scope));
        rest.addAll(Statements.notes(scope, 0));
        return Node.of(Node.TEXT, Node.list(body), first, Node.list(rest));
    }

    private Node statement(Scope scope, List<String> jumps, int nesting) {
        if (scope.has(Feature.EXITS) && dice.chance(15)) {
            return exit();
        }
        budget--;
        if (nesting < NESTING && dice.chance(45)) {
            return compound(scope, jumps, nesting + 1);
        }
        if (mayFault && dice.chance(30)) {
            mayFault = false;
            int culprit = dice.between(0, 2 * Launch.of(seed).size());
            return Node.statement("note(id, 60 / (id - " + culprit + "));");
        }
        return switch (dice.between(0, 6)) {
            case 0 -> Node.statement(dice.pick(List.of("localBarrier();", "globalBarrier();")));
            case 1 -> Node.statement(test() + dice.pick(jumps) + "\n}");
            case 2, 3 -> apart(scope.nested());
            default -> exchange(scope);
        };
    }

    /** A side exit of single work-items, whose groups go on to the next barrier. */
    private Node exit() {
        String value = dice.pick(List.of("getPassId()", "tile[1]", "(int) trace"));
        return Node.statement(
                "if (isRare(id, %1$s)) {\nJvm.visit(id, %1$s);\n}".formatted(value));
    }

    private Node apart(Scope scope) {
        String label = dice.name("apart");
        scope.jumps.add("break " + label + ";");
        return Node.statement(label + ": {\n", Node.list(new Statements(dice, 3).body(scope)), "}");
    }

    private Node compound(Scope scope, List<String> jumps, int nesting) {
        return switch (dice.between(0, 5)) {
            case 0 -> Node.statement(test(), block(scope, jumps, nesting), "}");
            case 1 -> Node.statement(test(), block(scope, jumps, nesting), "} else {\n",
                    block(scope, jumps, nesting), "}");
            case 2 -> call(scope, nesting);
            default -> loop(scope, jumps, nesting);
        };
    }

    private Node block(Scope scope, List<String> jumps, int nesting) {
        List<Node> statements = new ArrayList<>();
        do {
            statements.add(statement(scope, jumps, nesting));
        } while (budget > 0 && dice.chance(70));
        return Node.list(statements);
    }

    private Node loop(Scope scope, List<String> outerJumps, int nesting) {
        String label = dice.name("loop");
        String i = dice.name("i");
        List<String> jumps = new ArrayList<>(outerJumps);
        jumps.addAll(List.of("break " + label + ";", "continue " + label + ";"));
        String rounds = dice.pick(List.of("2", "step", "getGroupId()", "(tile[0] & 3)"));
        Node body = block(scope, jumps, nesting);
        return dice.chance(70)
                ? Node.statement("%s: for (int %2$s = 0; %2$s < %3$s; %2$s++) {\n"
                        .formatted(label, i, rounds), body, "}")
                : Node.statement("int " + i + " = 0;\n" + label + ": do {\n", body,
                        "} while (++" + i + " < " + rounds + ");");
    }

    private Node call(Scope caller, int nesting) {
        Scope scope = caller.nested();
        scope.variables.clear();
        String name = dice.name("phase" + seed + "_");
        methods.add(Node.statement("void " + name + "(final int id) {\n",
                block(scope, List.of("return;"), nesting), "}"));
        return Node.statement(name + "(id);");
    }

    /** The tile is written only between two barriers, so it may be read anywhere else. */
    private Node exchange(Scope scope) {
        return Node.statement("localBarrier();\ntile[getLocalId()] = ",
                new Expressions(dice, scope).expand("int", 3), ";\nlocalBarrier();\n",
                "note(id, tile[(getLocalId() + " + dice.between(1, 5) + ") % getLocalSize()]);");
    }

    /** Opens an if statement whose condition has one value in the whole group. */
    private String test() {
        return "if (" + dice.pick(List.of("(getGroupId() & 1) == 0", "getGroupId() > 0", "low < 0",
                "high > step", "(tile[0] & 1) == 0", "tile[1] > tile[0]")) + ") {\n";
    }
}
