package fuzz.generator;

import java.util.ArrayList;
import java.util.List;

/**
 * Generates updates of a work-item's own elements among side exits, reads of those elements and
 * checks that may fail. Little else comes between, so the translator can often postpone the stores.
 */
final class Updates {
    private static final int NESTING = 2;
    private static final List<String> ELEMENTS = List.of("ownBytes[id]", "ownShorts[id]",
            "ownChars[id]", "ownInts[id]", "ownLongs[id]", "ownRows[id][1]",
            "ownRows[id][ints[id] & 3]", "ownRows[id][(int) seen & 3]");
    private static final List<String> FIELDS = List.of("ownCells[id].count", "ownCells[id].tag");

    private final Dice dice;
    private final boolean hasObjects;
    private final boolean mayFault;
    /** So few that updates and reads meet. */
    private final List<String> places = new ArrayList<>();

    Updates(Dice dice, Scope scope) {
        this.dice = dice;
        hasObjects = scope.has(Feature.STORAGE);
        mayFault = scope.has(Feature.FAULTS);
        for (int i = 0; i < 3; i++) {
            places.add(dice.pick(hasObjects && dice.chance(25) ? FIELDS : ELEMENTS));
        }
    }

    Node body() {
        Node work = Node.list(List.of(update(), statements(0), exit(), statements(0)));
        if (hasObjects && mayFault && dice.chance(60)) {
            work = Node.of(Node.TEXT, "try {\n", work,
                    "} catch (RuntimeException e) {\nnoteThrown(id, e);\n}\n");
        }
        return Node.of(Node.TEXT, "boolean rare = isRare(id, pass);\nlong seen = id;\n", work,
                "note(id, seen);\n");
    }

    private Node statements(int nesting) {
        List<Node> all = new ArrayList<>();
        for (int i = dice.between(1, 4); i > 0; i--) {
            all.add(statement(nesting));
        }
        return Node.list(all);
    }

    private Node statement(int nesting) {
        return switch (dice.between(0, nesting < NESTING ? 9 : 7)) {
            case 0, 1, 2 -> update();
            case 3, 4 -> read();
            case 5 -> exit();
            case 6 -> mayFault ? Node.statement("seen += table[", condition(),
                    " && id % 9 == 4 ? 4 + (id & 1) : id & 3][2];") : read();
            case 7 -> Node.statement("if (", condition(), ") {\nnote(id, seen);\nreturn;\n}");
            case 8 -> Node.statement("if (", condition(), ") {\n", statements(nesting + 1),
                    dice.chance(70) ? "note(id, seen);\nreturn;\n}" : "}");
            default -> loop();
        };
    }

    private Node loop() {
        String counter = dice.name("k");
        return Node.statement("for (int " + counter + " = id & 3; " + counter + " > 0; " + counter
                + "--) {\n", Node.list(List.of(read(), dice.chance(15) ? update() : exit())), "}");
    }

    private Node update() {
        if (hasObjects && dice.chance(15)) {
            return Node.statement("ownPairs[id] = new Pair(ownPairs[id].key() + 1, seen);");
        }
        return Node.statement(dice.pick(places), dice.pick(List.of(" += ", " ^= ", " *= ")),
                dice.chance(50) ? dice.pick(places) + " + 77;" : "seen * 129 + 3;");
    }

    private Node read() {
        return Node.statement("seen = seen * 31 + ",
                hasObjects && dice.chance(15) ? "ownPairs[id].key()" : dice.pick(places), ";");
    }

    private Node exit() {
        String isTaken = "rare && !(" + condition() + ")";
        return dice.chance(50) ? Node.statement("Jvm.visitIf(" + isTaken + ", id, (int) seen);")
                : Node.statement("if (" + isTaken + ") {\nJvm.visit(id, (int) seen);\n}");
    }

    private String condition() {
        String value = dice.chance(60) ? dice.pick(places) : "seen";
        return "(" + value + " & 3) == " + dice.between(0, 3);
    }
}
