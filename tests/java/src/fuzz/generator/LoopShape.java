package fuzz.generator;

import fuzz.generator.Form.Outline;
import fuzz.generator.Tables.Axis;
import java.util.List;

/**
 * The sizes of a loop program. They straddle the sides and depths of tiles, and reach the program
 * as fields, so that the translator does not know them.
 *
 * @param depth how many planes of the range the axis y is spread over
 * @param surplus how far the range goes beyond the arrays, where a guard must stop the work-items
 * @param along the positions of a loop
 * @param padded the same with room for a few more, which the tables that hold state have
 * @param isFlat whether the range has one dimension, whose id is divided into x and y
 */
record LoopShape(Axis x, Axis y, int depth, int surplus, Axis along, Axis padded,
        boolean isFlat) {
    static LoopShape choose(Dice dice, Form form) {
        boolean hasRows = form.outline == Outline.ROWS;
        int n = switch (dice.between(0, 11)) {
            case 0 -> dice.between(0, 17);
            case 1, 2 -> (16 << dice.between(0, hasRows ? 4 : 1)) + dice.between(-1, 1);
            case 3 -> hasRows ? dice.between(500, 2200) : dice.between(50, 100);
            default -> dice.between(17, hasRows ? 320 : 50);
        };
        boolean isLine = hasRows && dice.chance(85);
        int width = !hasRows ? side(dice) : dice.between(1, isLine && n < 500 ? 90 : 19);
        int depth = !isLine && dice.chance(10) ? dice.between(2, 3) : 1;
        int height = isLine ? 1 : hasRows ? dice.between(2, 4) : side(dice) / depth + 1;
        int pitch = Math.max(n + dice.between(1, 3), 4);
        int surplus = dice.chance(form == Form.STEP ? 5 : 20) ? dice.between(1, 40) : 0;
        return new LoopShape(new Axis("x", "width", width), new Axis("y", "height", height * depth),
                depth, surplus, new Axis(null, "n", n), new Axis(null, "pitch", pitch),
                height > 1 && surplus == 0 && dice.chance(30));
    }

    private static int side(Dice dice) {
        return switch (dice.between(0, 5)) {
            case 0 -> dice.between(2, 20);
            case 1 -> dice.pick(List.of(32, 64, 128)) + dice.between(-2, 1);
            case 2 -> dice.between(129, 150);
            default -> dice.between(20, 100);
        };
    }

    /** The work-items, row after row. */
    Axis items() {
        return new Axis("id", "items", x.count() * y.count());
    }

    void declare(Tables tables, Dice dice) {
        for (Axis axis : List.of(x, y, items(), along, padded)) {
            tables.declare("int " + axis.field() + " = " + axis.count());
        }
        tables.declare("int stride = " + dice.between(1, 5));
        tables.declare("int highest = Integer.MAX_VALUE");
        tables.declare("int[] lengths = lengths(n, " + tables.nextSeed() + ", items)");
        tables.declare("int[] starts = starts(lengths)");
    }

    /** The sides of the range, as arguments. */
    String sides() {
        if (isFlat) {
            return items().count() + ", 1, 1";
        }
        int rows = y.count() / depth + (hasSurplusRows() ? surplus / 2 : 0);
        return x.count() + surplus + ", " + rows + ", " + depth;
    }

    /** Gives x, y and id their values, and ends the work-items beyond the arrays. */
    String opening() {
        if (isFlat) {
            return "int id = first, y = id / width, x = "
                    + (x.count() % 3 == 0 ? "id - y * width" : "id % width") + ";\n";
        }
        String row = depth > 1 ? "third * (height / " + depth + ") + second"
                : y.count() > 1 ? "second" : "0";
        return "int x = first, y = " + row + ", id = y * width + x;\n" + (surplus == 0 ? ""
                : "if (x >= width" + (hasSurplusRows() ? " || y >= height" : "")
                        + ") {\nreturn;\n}\n");
    }

    private boolean hasSurplusRows() {
        return depth == 1 && y.count() > 1;
    }
}
