package fuzz.generator;

import java.util.ArrayList;
import java.util.List;

/**
 * The arrays of a loop program. Each is a table, with a row for every place along one axis and a
 * column for every place along another. It is just large enough, unless it is to cause a fault.
 */
final class Tables {
    /** A variable that runs from 0 up to a field, and that field's value. */
    record Axis(String variable, String field, int count) {
    }

    enum Layout {
        BY_ROWS,
        BY_COLUMNS,
        ARRAY_OF_ROWS,
        ARRAY_OF_COLUMNS,
        /** A row for each work-item, as long as {@code lengths} says, and all end to end. */
        PACKED,
        /** The same rows, as arrays. */
        JAGGED,
        /** One row, which stands for all. */
        VECTOR,
    }

    record Table(String name, Type element, Layout layout, Axis rows, Axis columns) {
        String at(String row, String column) {
            return name + switch (layout) {
                case BY_ROWS -> "[" + row + " * " + columns.field + " + " + column + "]";
                case BY_COLUMNS -> "[" + column + " * " + rows.field + " + " + row + "]";
                case ARRAY_OF_ROWS, JAGGED -> "[" + row + "][" + column + "]";
                case ARRAY_OF_COLUMNS -> "[" + column + "][" + row + "]";
                case PACKED -> "[starts[" + row + "] + " + column + "]";
                case VECTOR -> "[" + column + "]";
            };
        }

        String at(String column) {
            return at(rows.variable, column);
        }
    }

    final List<Node> declarations = new ArrayList<>();
    private final Dice dice;
    private final int percentShort;

    /** So many of the tables, in a hundred, lack some elements. */
    Tables(Dice dice, int percentShort) {
        this.dice = dice;
        this.percentShort = percentShort;
    }

    void declare(String declaration) {
        declarations.add(Node.statement(declaration + ";"));
    }

    int nextSeed() {
        return dice.between(0, 9999);
    }

    Table add(String stem, Type element, Layout layout, Axis rows, Axis columns) {
        return add(stem, element, element.java + "s(", layout, rows, columns);
    }

    /** The filler is a call of a method of LoopSubject, up to the seed and the length. */
    Table add(String stem, Type element, String filler, Layout layout, Axis rows, Axis columns) {
        Table table = new Table(dice.name(stem), element, layout, rows, columns);
        int missing = dice.chance(percentShort) ? dice.between(1, 2 + columns.count) : 0;
        String call = filler + nextSeed();
        declare(switch (layout) {
            case BY_ROWS, BY_COLUMNS -> flat(table, call, "" + rows.count * columns.count, missing);
            case VECTOR -> flat(table, call, "" + columns.count, missing);
            case PACKED -> flat(table, call, "starts[items]", missing);
            case ARRAY_OF_ROWS -> nested(table, call, rows.count, columns.field, missing);
            case ARRAY_OF_COLUMNS -> nested(table, call, columns.count, rows.field, missing);
            case JAGGED -> nested(table, call, rows.count, "lengths[row]", missing);
        });
        return table;
    }

    /** Another field that holds the same array. */
    Table alias(Table table) {
        String name = dice.name("alias");
        boolean isNested = table.at("0").contains("][");
        declare(table.element.java + (isNested ? "[][] " : "[] ") + name + " = " + table.name);
        return new Table(name, table.element, table.layout, table.rows, table.columns);
    }

    private static String flat(Table table, String call, String length, int missing) {
        return "%s[] %s = %s, %s)".formatted(
                table.element.java, table.name, call, shortened(length, missing));
    }

    private String nested(Table table, String call, int count, String length, int missing) {
        String row = call + " + row, " + length + ")";
        if (missing > 0) {
            String broken = dice.chance(30) ? "null"
                                            : call + ", " + shortened(length, missing) + ")";
            int which = dice.between(0, Math.max(0, count - 1));
            row = "row == " + which + " ? " + broken + " : " + row;
        }
        return "%1$s[][] %2$s = rows(new %1$s[%3$d][], row -> %4$s)".formatted(
                table.element.java, table.name, count, row);
    }

    private static String shortened(String length, int missing) {
        return missing == 0 ? length : "Math.max(0, " + length + " - " + missing + ")";
    }
}
