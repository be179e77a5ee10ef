package fuzz.generator;

import fuzz.subject.Launch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;

/**
 * Loops over a host array, with bounds and an index of the kind that range analysis reasons about.
 * The sweep is played through here, and its index then shifted so that it just reaches an end of
 * the array or just passes it. An analysis that is off by one then drops a check that was needed,
 * or leaves out an element that had to be copied.
 */
final class Sweep {
    private static final int MOST_ROUNDS_AN_ITEM = 40;

    /** Source text, and its value given the id and the loop counters. */
    private record Term(String text, ToIntFunction<int[]> value) {
        int at(int[] counters) {
            return value.applyAsInt(counters);
        }
    }

    private record Loop(String counter, Term start, Term test, Term step) {
    }

    private final Dice dice;
    private final Launch launch;
    private final List<Term> counters = new ArrayList<>(List.of(new Term("id", at -> at[0])));
    private final List<Loop> loops = new ArrayList<>();
    private final Term guard;
    private final Term index;
    private final Map<Integer, Integer> itemOfIndex = new HashMap<>();
    private boolean itemsOverlap;
    private int roundsLeft;

    private Sweep(Dice dice, Launch launch) {
        this.dice = dice;
        this.launch = launch;
        roundsLeft = MOST_ROUNDS_AN_ITEM * launch.size();
        for (int i = dice.between(0, 2); i > 0; i--) {
            addLoop();
        }
        guard = dice.chance(35) ? compare(counter(), term(1)) : null;
        Term last = counters.get(counters.size() - 1);
        index = switch (dice.between(0, 3)) {
            case 0 -> last;
            case 1 -> sum(product(counters.get(0), scalar()), last);
            default -> combine(last, term(2));
        };
    }

    /** A sweep that ends soon. It writes only if allowed to, and if that is no race. */
    static Node generate(Dice dice, Launch launch, boolean mayWrite) {
        while (true) {
            Sweep sweep = new Sweep(dice, launch);
            for (int id = 0; id < launch.size(); id++) {
                sweep.play(0, new int[] {id, 0, 0});
            }
            if (sweep.roundsLeft > 0 && !sweep.itemOfIndex.isEmpty()) {
                return sweep.print(mayWrite && !sweep.itemsOverlap);
            }
        }
    }

    private void addLoop() {
        int level = counters.size();
        Term counter = new Term(dice.name("k"), at -> at[level]);
        Term step = dice.chance(50) ? constant(1) : dice.chance(70) ? scalar() : term(1);
        if (dice.chance(30)) {
            step = unary("-(%s)", step, a -> -a);
        }
        loops.add(new Loop(counter.text, term(1), compare(counter, term(1)), step));
        counters.add(counter);
    }

    private void play(int level, int[] at) {
        if (level < loops.size()) {
            Loop loop = loops.get(level);
            at[level + 1] = loop.start.at(at);
            while (loop.test.at(at) != 0 && --roundsLeft > 0) {
                play(level + 1, at);
                at[level + 1] += loop.step.at(at);
            }
        } else if (guard == null || guard.at(at) != 0) {
            Integer other = itemOfIndex.put(index.at(at), at[0]);
            itemsOverlap |= other != null && other != at[0];
        }
    }

    private Node print(boolean writes) {
        IntSummaryStatistics reach =
                itemOfIndex.keySet().stream().mapToInt(i -> i).summaryStatistics();
        int excess = dice.chance(launch.hasExits() ? 8 : 30) ? 1 : 0;
        int shift = dice.chance(50) ? -reach.getMin() - excess
                                    : launch.length() - 1 - reach.getMax() + excess;
        String element = "[" + index.text + " + " + shift + "]";
        StringBuilder text = new StringBuilder();
        for (Loop loop : loops) {
            text.append("for (int %1$s = %2$s; %3$s; %1$s += %4$s) {\n".formatted(
                    loop.counter, loop.start.text, loop.test.text, loop.step.text));
        }
        if (guard != null) {
            text.append("if (" + guard.text + ") {\n");
        }
        List<String> stores = launch.onlyStores() ? List.of(" = id;")
                                                  : List.of(" = id;", " += id + 1;");
        text.append(writes ? "spread" + element + dice.pick(stores)
                           : "note(id, swept" + element + ");");
        if (launch.hasExits() && dice.chance(40)) {
            text.append("\nif (isRare(id, %1$s)) {\nJvm.visit(id, %1$s);\n}".formatted(index.text));
        }
        return Node.statement(text + "\n}".repeat(loops.size() + (guard == null ? 0 : 1)));
    }

    private Term term(int depth) {
        if (depth > 0 && dice.chance(55)) {
            return combine(term(depth - 1), term(depth - 1));
        }
        return dice.chance(40) ? counter() : scalar();
    }

    private Term counter() {
        return launch.extent().height() > 1 && dice.chance(40) ? coordinate() : dice.pick(counters);
    }

    private Term coordinate() {
        int width = launch.extent().width();
        int height = launch.extent().height();
        return dice.pick(List.of(new Term("x", at -> at[0] % width),
                new Term("y", at -> at[0] / width % height),
                new Term("z", at -> at[0] / width / height)));
    }

    private Term scalar() {
        return switch (dice.between(0, 11)) {
            case 0, 1 -> new Term("low", at -> launch.low());
            case 2, 3 -> new Term("high", at -> launch.high());
            case 4, 5 -> new Term("step", at -> launch.step());
            case 6 -> new Term("size", at -> launch.size());
            case 7 -> new Term("swept.length", at -> launch.length());
            case 8 -> new Term("huge", at -> launch.huge());
            default -> constant(dice.between(-3, 9));
        };
    }

    private Term combine(Term left, Term right) {
        Term divisor = dice.chance(50) ? new Term("step", at -> launch.step())
                                       : constant(dice.pick(List.of(2, 3, 8, -3)));
        return switch (dice.between(0, 14)) {
            case 0, 1, 2 -> sum(left, right);
            case 3, 4 -> binary("(%s - %s)", left, right, (a, b) -> a - b);
            case 5, 6 -> product(left, right);
            case 7 -> binary("(%s / %s)", left, divisor, (a, b) -> a / b);
            case 8 -> binary("(%s %% %s)", left, divisor, (a, b) -> a % b);
            case 9 -> binary("Math.min(%s, %s)", left, right, Math::min);
            case 10 -> binary("Math.max(%s, %s)", left, right, Math::max);
            case 11 -> binary("(%s & %s)", left, right, (a, b) -> a & b);
            case 12 -> dice.pick(List.of(binary("(%s << %s)", left, divisor, (a, b) -> a << b),
                    binary("(%s >> %s)", left, divisor, (a, b) -> a >> b),
                    binary("(%s >>> %s)", left, divisor, (a, b) -> a >>> b)));
            case 13 -> dice.pick(List.of(unary("((byte) %s)", left, a -> (byte) a),
                    unary("Math.abs(%s)", left, Math::abs), unary("(~%s)", left, a -> ~a),
                    binary("(%s ^ %s)", left, right, (a, b) -> a ^ b)));
            default -> conditional(compare(counter(), scalar()), left, right);
        };
    }

    private Term compare(Term left, Term right) {
        return switch (dice.between(0, 6)) {
            case 0, 1 -> binary("%s < %s", left, right, (a, b) -> a < b ? 1 : 0);
            case 2, 3 -> binary("%s <= %s", left, right, (a, b) -> a <= b ? 1 : 0);
            case 4 -> binary("%s > %s", left, right, (a, b) -> a > b ? 1 : 0);
            case 5 -> binary("%s >= %s", left, right, (a, b) -> a >= b ? 1 : 0);
            default -> binary("%s != %s", left, right, (a, b) -> a != b ? 1 : 0);
        };
    }

    private static Term sum(Term left, Term right) {
        return binary("(%s + %s)", left, right, Integer::sum);
    }

    private static Term product(Term left, Term right) {
        return binary("(%s * %s)", left, right, (a, b) -> a * b);
    }

    private static Term conditional(Term test, Term left, Term right) {
        String text = "(" + test.text + " ? " + left.text + " : " + right.text + ")";
        return new Term(text, at -> test.at(at) != 0 ? left.at(at) : right.at(at));
    }

    private static Term constant(int value) {
        return new Term("" + value, at -> value);
    }

    private static Term unary(String format, Term operand, IntUnaryOperator operator) {
        return new Term(format.formatted(operand.text), at -> operator.applyAsInt(operand.at(at)));
    }

    private static Term binary(String format, Term left, Term right, IntBinaryOperator operator) {
        String text = format.formatted(left.text, right.text);
        return new Term(text, at -> operator.applyAsInt(left.at(at), right.at(at)));
    }
}
