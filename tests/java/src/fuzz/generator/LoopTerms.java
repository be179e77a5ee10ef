package fuzz.generator;

import fuzz.generator.Tables.Axis;
import fuzz.generator.Tables.Layout;
import fuzz.generator.Tables.Table;
import java.util.ArrayList;
import java.util.List;

/** The expressions of a loop program, at one place in it. They have no effects. */
final class LoopTerms {
    record Variable(String name, Type type) {
    }

    final List<Variable> variables = new ArrayList<>();
    /** Of the loop that the place is in; or null. */
    final Walk walk;
    private final Dice dice;
    private final LoopShape shape;
    private final Tables tables;
    /** The axes by which loads in a loop choose their rows. */
    private final List<Axis> owners;
    /** Whether an index may come from data, so that its check stays. */
    private final boolean gathers;

    LoopTerms(Dice dice, LoopShape shape, Tables tables, List<Axis> owners, boolean gathers) {
        this(dice, shape, tables, owners, gathers, null);
    }

    private LoopTerms(Dice dice, LoopShape shape, Tables tables, List<Axis> owners, boolean gathers,
            Walk walk) {
        this.dice = dice;
        this.shape = shape;
        this.tables = tables;
        this.owners = owners;
        this.gathers = gathers;
        this.walk = walk;
    }

    /** Those of a block inside this one, which is in the given loop. */
    LoopTerms inside(Walk loop) {
        LoopTerms inner = new LoopTerms(dice, shape, tables, owners, gathers, loop);
        inner.variables.addAll(variables);
        return inner;
    }

    /** Those that see no variable, and whose loads in a loop follow the given axes. */
    LoopTerms following(List<Axis> axes) {
        return new LoopTerms(dice, shape, tables, axes, gathers, walk);
    }

    static boolean isReal(Type type) {
        return type == Type.FLOAT || type == Type.DOUBLE;
    }

    Type anyType() {
        return dice.pick(List.of(Type.FLOAT, Type.FLOAT, Type.FLOAT, Type.DOUBLE, Type.DOUBLE,
                Type.INT, Type.INT, Type.LONG));
    }

    /** The type of an array for such values: mostly their own. */
    Type elementFor(Type type) {
        return dice.chance(80) ? type : dice.chance(50) ? anyType()
                                                        : dice.pick(List.of(Type.BYTE, Type.SHORT));
    }

    Node term(Type type, int depth) {
        if (depth == 0 || dice.chance(35)) {
            return leaf(type);
        }
        Node left = term(type, depth - 1);
        Object[] parts = switch (dice.between(0, 11)) {
            case 0, 1, 2, 3, 4 -> new Object[] {"(", left, dice.pick(List.of(" * ", " * ", " + ",
                    " - ", isReal(type) ? " / " : " ^ ")), term(type, depth - 1), ")"};
            case 5 -> new Object[] {dice.pick(List.of("Math.min(", "Math.max(")), left, ", ",
                term(type, depth - 1), ")"};
            case 6, 7 -> new Object[] {"(", condition(), " ? ", left, " : ", leaf(type), ")"};
            case 8 -> new Object[] {dice.pick(List.of("Math.abs(", "(- ")), left, ")"};
            case 9 -> isReal(type)
                    ? new Object[] {"((" + type.java + ") Math.sqrt(Math.abs(", left, ")))"}
                    : new Object[] {"(", left, " >> ", leaf(Type.INT), ")"};
            default -> isReal(type)
                    ? new Object[] {"Math.fma(", left, ", ", leaf(type), ", ", leaf(type), ")"}
                    : quotient(left);
        };
        return Node.of(type.symbol(), parts);
    }

    /** A division that would fail if it ran without its guard. */
    private Object[] quotient(Node dividend) {
        String divisor = element("in", Type.INT, "between(-2, 3, ");
        return new Object[] {"(" + divisor + " == 0 ? 1 : ", dividend,
            dice.pick(List.of(" / ", " % ")) + divisor + ")"};
    }

    /** One that holds about as often as not. */
    Node condition() {
        Type type = anyType();
        String place = walk != null && dice.chance(70) ? walk.position() : anyCoordinate();
        String other = place.equals("x") ? "y" : place.equals("id") ? "items / 2" : "x";
        Object[] parts = switch (dice.between(0, 6)) {
            case 0 -> new Object[] {place + " % " + dice.between(2, 5) + " != 0"};
            case 1 -> new Object[] {place + dice.pick(List.of(" <= ", " > ", " != ")) + other};
            case 2 -> new Object[] {leaf(type), dice.pick(List.of(" < ", " >= ")), leaf(type)};
            default -> new Object[] {load(type), dice.pick(List.of(" > 0", " <= 0"))};
        };
        return Node.of(Type.BOOLEAN.symbol(), parts);
    }

    /** One that holds somewhere for about so many work-items in a hundred. */
    Node rare(int percent) {
        int chances = walk == null ? 1 : Math.max(1, shape.along().count());
        String mark = element("marks", Type.INT, "between(0, " + 100 * chances / percent + ", ");
        return Node.of(Type.BOOLEAN.symbol(), mark + " == 0");
    }

    private String anyCoordinate() {
        return shape.y().count() > 1 ? dice.pick(List.of("x", "y")) : "id";
    }

    Node leaf(Type type) {
        int kind = dice.between(0, 19);
        if (kind < 4 && !variables.isEmpty()) {
            Variable variable = variables.get(dice.chance(50) ? variables.size() - 1
                    : dice.between(0, variables.size() - 1));
            return converted(variable.name, variable.type, type);
        } else if (kind == 4) {
            return converted(walk != null ? walk.position() : anyCoordinate(), Type.INT, type);
        } else if (kind == 5) {
            return converted(dice.pick(List.of("3", "stride", "-7")), Type.INT, type);
        }
        return load(type);
    }

    static Node converted(String text, Type from, Type to) {
        return Node.of(to.symbol(), from == to ? text : "((" + to.java + ") (" + text + "))");
    }

    Node load(Type type) {
        Type element = elementFor(type);
        if (gathers && dice.chance(25)) {
            return converted(gathered(element), element, type);
        }
        if (dice.chance(75)) {
            return converted(element("in", element, element.java + "s("), element, type);
        }
        Axis rows = walk == null ? shape.y() : dice.pick(owners);
        Axis columns = walk == null ? shape.x() : shape.along();
        String at = walk == null ? "x" : walk.position();
        String end = columns.field();
        Table table = tables.add("in", element, evenLayout(), rows, columns);
        return converted(switch (dice.between(0, 6)) {
            case 0 -> table.at("(" + end + " - 1 - " + at + ")");
            case 1 -> table.at("Math.min(" + at + " + stride, " + end + " - 1)");
            case 2 -> table.at("(" + at + " / 2)");
            case 3 -> "(" + at + " > 1 ? " + table.at("(" + at + " - 2)") + " : 0)";
            case 4 -> "(" + at + " + 3 < " + end + " ? " + table.at("(" + at + " + 3)") + " : 0)";
            case 5 -> table.at("((" + at + " + " + rows.variable() + ") % " + end + ")");
            default -> tables.add("in", element, Layout.VECTOR, rows, rows).at(rows.variable());
        }, element, type);
    }

    Node narrowLoad(Type type) {
        Type element = dice.chance(70) ? Type.BYTE : Type.SHORT;
        Layout layout = dice.chance(30) ? Layout.VECTOR : Layout.BY_ROWS;
        return converted(walk.at(tables.add("in", element, layout, shape.items(), shape.along())),
                element, type);
    }

    /** An element whose index is another's value. Some of those need the guard that they get. */
    private String gathered(Type element) {
        int length = dice.between(1, 200);
        Axis all = new Axis(null, null, length);
        Table vector = tables.add("in", element, Layout.VECTOR, all, all);
        if (dice.chance(60)) {
            return vector.at(element("keys", Type.INT, "between(0, " + (length - 1) + ", "));
        }
        String link = element("links", Type.INT, "links(" + length + ", ");
        return "(" + link + " < 0 ? 0 : " + vector.at(link) + ")";
    }

    /** The element of a new table for this iteration, or outside loops for this work-item. */
    private String element(String stem, Type type, String filler) {
        if (walk == null) {
            return tables.add(stem, type, filler, planeLayout(), shape.y(), shape.x()).at("x");
        }
        Axis rows = dice.pick(owners);
        boolean isVector = stem.equals("in") && dice.chance(rows.equals(shape.items()) ? 15 : 3);
        return walk.at(tables.add(stem, type, filler, isVector ? Layout.VECTOR : rowLayout(rows),
                rows, shape.along()));
    }

    /** An element of a new table that no other iteration or work-item has. */
    String ownElement(String stem, Type type) {
        return walk == null ? element(stem, type, type.java + "s(") : walk.at(
                tables.add(stem, type, rowLayout(shape.items()), shape.items(), shape.along()));
    }

    private Layout rowLayout(Axis rows) {
        boolean isPacked = walk.isUneven() && rows.equals(shape.items()) && dice.chance(80);
        return !isPacked ? evenLayout() : dice.chance(75) ? Layout.PACKED : Layout.JAGGED;
    }

    private Layout planeLayout() {
        return shape.y().count() > 1 && dice.chance(35) ? Layout.BY_COLUMNS : evenLayout();
    }

    Layout evenLayout() {
        int kind = dice.between(0, 19);
        return kind < 12 ? Layout.BY_ROWS : kind < 16 ? Layout.BY_COLUMNS
                : kind < 19 ? Layout.ARRAY_OF_ROWS : Layout.ARRAY_OF_COLUMNS;
    }
}
