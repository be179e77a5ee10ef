package fuzz.generator;

import fuzz.generator.Tables.Layout;
import fuzz.generator.Tables.Table;
import java.util.List;

/**
 * The header of a loop along a row. In every form, each iteration has a position of its own from 0
 * up to the field {@code n}, and {@code continue} goes on to the next.
 *
 * @param isUneven whether the positions also stay below {@code lengths[id]}
 * @param direct a counter that is itself an index into the work-item's row; or null
 * @param directField the length of the rows for which it is one; null for packed rows
 */
record Walk(String opening, String closing, String position, boolean isUneven, String direct,
        String directField) {
    static Walk plainest(Dice dice) {
        return counting(dice.name("k"), "0", "< n", "++");
    }

    /** Has the same iterations for all work-items. */
    static Walk common(Dice dice, int length) {
        String k = dice.name("k");
        String step = dice.pick(List.of("2", "3", "stride"));
        return switch (dice.between(0, 13)) {
            case 0 -> counting(k, "0", "< " + length, "++");
            case 1 -> counting(k, "1", "<= n - 1", "++");
            case 2 -> counting(k, "0", "< n", " += " + step);
            case 3, 4 -> counting(k, "n - 1", ">= 0", "--");
            case 5 -> counting(k, "n - 1", "> 0", " -= " + step);
            case 6 -> plain("for (int %1$s = 0, %1$sb = n - 1; %1$s < n; %1$s++, %1$sb--) {\n"
                    .formatted(k), k + "b");
            default -> counting(k, "0", "< n", "++");
        };
    }

    static Walk any(Dice dice, int length) {
        return dice.chance(35) ? common(dice, length)
                : dice.chance(40) ? uneven(dice) : unusual(dice);
    }

    private static Walk uneven(Dice dice) {
        String k = dice.name("k");
        Walk walk = switch (dice.between(0, 5)) {
            case 0 -> counting(k, "0", "< lengths[id]", "++");
            case 1 -> counting(k, "lengths[id] - 1", ">= 0", "--");
            case 2 -> counting(k, "starts[id + 1] - 1", ">= starts[id]", " -= stride");
            default -> counting(k, "starts[id]", "< starts[id + 1]", "++");
        };
        boolean isPacked = walk.opening.contains("starts");
        return new Walk(walk.opening, "}", isPacked ? "(" + k + " - starts[id])" : k, true,
                isPacked ? k : null, null);
    }

    private static Walk unusual(Dice dice) {
        String k = dice.name("k");
        String row = dice.pick(List.of("n", "pitch"));
        String start = "id * " + row;
        return switch (dice.between(0, 13)) {
            case 0, 1, 2 -> new Walk(counting(k, start, "< " + start + " + n", "++").opening, "}",
                    "(" + k + " - " + start + ")", false, k, row);
            case 3, 4 -> new Walk("for (int %1$s = 0, %1$sb = %2$s; %1$s < n; %1$s++, %1$sb++) {\n"
                    .formatted(k, start), "}", k, false, k + "b", row);
            case 5 -> counting(k, "0", "< Math.min(n, id * stride)", "++");
            case 6 -> counting(k, "id % 7", "< n", " += " + dice.pick(List.of("1", "1 + id % 3")));
            case 7 -> counting(k, "0", "!= n", "++");
            case 8 -> plain(counting(k, "highest - n", "< highest", "++").opening,
                    "(" + k + " - (highest - n))");
            case 9 -> plain(counting(k, "~highest + n", "> ~highest", "--").opening,
                    "(" + k + " - ~highest - 1)");
            case 10 -> plain(counting(k, "-stride", "< n - stride", "++").opening,
                    "(" + k + " + stride)");
            case 11 -> plain("for (int %1$s = 0, %1$sb = n - 1; %1$s < %1$sb; %1$s++, %1$sb--) {\n"
                    .formatted(k), k);
            case 12 -> plain("int %1$s = -1;\nwhile (++%1$s < n) {\n".formatted(k), k);
            default -> new Walk("if (n > 0) {\nint " + k + " = 0;\ndo {\n",
                    "} while (++" + k + " < n);\n}", k, false, null, null);
        };
    }

    private static Walk counting(String counter, String start, String test, String update) {
        return plain("for (int %1$s = %2$s; %1$s %3$s; %1$s%4$s) {\n"
                .formatted(counter, start, test, update), counter);
    }

    private static Walk plain(String opening, String position) {
        return new Walk(opening, "}", position, false, null, null);
    }

    /** The table's element for this iteration. */
    String at(Table table) {
        boolean isDirect = direct != null && table.rows().variable().equals("id")
                && table.layout() == (directField == null ? Layout.PACKED : Layout.BY_ROWS)
                && (directField == null || directField.equals(table.columns().field()));
        return isDirect ? table.name() + "[" + direct + "]" : table.at(position);
    }
}
