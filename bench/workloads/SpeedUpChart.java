// bench/run chart TITLE
// Draws the speed-ups that `workloads` prints, read from standard input, as SVG
package workloads;

import static common.Harness.checkUsage;
import static common.Harness.printLine;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** A bar for each workload and a mark for its target, on a logarithmic scale. */
public final class SpeedUpChart {
    private static final int LEFT = 130, SPAN = 520, TOP = 40, PITCH = 22;
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private static double least = 0.5, most = 10;

    private record Bar(String name, double speedUp, double target) {
    }

    public static void main(String[] arguments) throws IOException {
        checkUsage(arguments.length == 1);
        List<Bar> bars = new String(System.in.readAllBytes()).lines().map(row -> row.split("\\s+"))
                .filter(row -> row.length > 5 && (row[4] + row[5]).matches("[0-9.]+"))
                .map(row -> new Bar(row[0], Double.valueOf(row[4]), Double.valueOf(row[5])))
                .filter(bar -> bar.speedUp > 0 && bar.target > 0).toList();
        if (bars.isEmpty()) {
            System.err.println("the input has no speed-ups");
            System.exit(1);
        }
        for (Bar bar : bars) {
            double high = Math.max(bar.speedUp, bar.target);
            double low = Math.min(bar.speedUp, bar.target);
            most = Math.max(most, Math.pow(10, Math.ceil(Math.log10(high))));
            least = Math.min(least, Math.pow(2, Math.getExponent(low)));
        }
        int bottom = TOP + PITCH * bars.size();
        printLine("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\""
                + " font-family=\"sans-serif\" font-size=\"13\">", LEFT + SPAN + 70, bottom + 50);
        box(0, 0, LEFT + SPAN + 70, bottom + 50, "white");
        text(LEFT, 22, "start", arguments[0]);
        for (long ratio = 1; ratio <= most; ratio *= 10) {
            box(across(ratio), TOP, 1, bottom - TOP, "#ccc");
            text(across(ratio), bottom + 16, "middle", ratio + "x");
        }
        for (int row = 0; row < bars.size(); row++) {
            draw(bars.get(row), TOP + PITCH * row);
        }
        text(LEFT, bottom + 40, "start",
                "A black mark is the target; an orange bar falls short of it.");
        printLine("</svg>");
    }

    private static void draw(Bar bar, int y) {
        double from = across(Math.min(bar.speedUp, 1));
        double to = across(Math.max(bar.speedUp, 1));
        text(LEFT - 8, y + 15, "end", bar.name);
        String colour = bar.speedUp < bar.target ? "#d9822b" : "#3a76b8";
        box(from, y + 4, to - from + 1, PITCH - 8, colour);
        box(across(bar.target) - 1, y + 1, 2, PITCH - 2, "black");
        text(LEFT + SPAN + 60, y + 15, "end", bar.speedUp >= 100 ? "" + (long) bar.speedUp
                : new BigDecimal(bar.speedUp, THREE_DIGITS).stripTrailingZeros().toPlainString());
    }

    private static double across(double ratio) {
        return LEFT + SPAN * Math.log(ratio / least) / Math.log(most / least);
    }

    private static void text(double x, int y, String anchor, String words) {
        printLine("<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%s</text>", (int) x, y, anchor,
                words.replace("&", "&amp;").replace("<", "&lt;"));
    }

    private static void box(double x, int y, double width, int height, String colour) {
        printLine("<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>", (int) x, y,
                (int) width, height, colour);
    }
}
