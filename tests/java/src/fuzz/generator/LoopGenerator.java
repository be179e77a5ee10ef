package fuzz.generator;

import fuzz.generator.Form.Outline;
import fuzz.generator.LoopTerms.Variable;
import fuzz.generator.Tables.Axis;
import fuzz.generator.Tables.Layout;
import fuzz.generator.Tables.Table;
import fuzz.subject.LoopSubject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Makes the loop program that a seed stands for. It has the outline that one {@link Form} looks
 * for, and often something that must keep the form from applying, or must work inside it.
 */
public final class LoopGenerator {
    private static final String PARAMETERS = "(int x, int y, int id)";

    private final Dice dice;
    private final Form form;
    private final Outline outline;
    private final LoopShape shape;
    private final Tables tables;
    private final LoopStatements statements;
    private final List<Node> helpers = new ArrayList<>();
    private final boolean hasExits;
    private final boolean hasShortTables;

    private LoopGenerator(long seed) {
        dice = new Dice(seed);
        form = Form.aimedAtBy(seed);
        outline = form.outline;
        shape = LoopShape.choose(dice, form);
        hasExits = hasExits(seed);
        hasShortTables = dice.chance(form.rulesOutChecks() ? 4 : 16);
        tables = new Tables(dice, hasShortTables ? 25 : 0);
        statements = new LoopStatements(dice, shape, tables);
    }

    public static Program generate(long seed) {
        return new Program(seed, new LoopGenerator(seed).members(), true);
    }

    /** Whether the program may have side exits. */
    public static boolean hasExits(long seed) {
        return seed % (Form.aimedAtBy(seed).rulesOutChecks() ? 35 : 7) == 6;
    }

    private Node members() {
        shape.declare(tables, dice);
        List<Axis> owners = outline == Outline.PRODUCT ? List.of(shape.x(), shape.y())
                                                        : List.of(shape.items());
        LoopTerms terms = new LoopTerms(dice, shape, tables, owners,
                dice.chance(form.rulesOutChecks() ? 4 : 35));
        List<Node> body = switch (outline) {
            case ROWS -> loopsAlongRows(terms);
            case PRODUCT -> product(terms);
            case TRANSPOSES -> transposes(terms);
            case TREES -> trees(terms);
            case ATOMICS -> atomics(terms);
        };
        if (hasExits && (outline != Outline.ROWS || dice.chance(30))) {
            insert(body, statements.sideExit(terms.following(owners)));
        }
        if (dice.chance(form == Form.STEP ? 4 : 12)) {
            insert(body, statements.jump(terms.following(owners)));
        }
        String constructor = "\npublic %s() {\nsuper(%s, %d, %d);\n}\n\n".formatted(
                Program.CLASS_NAME, shape.sides(), dice.chance(8) ? 2 : 1,
                dice.chance(20) ? dice.pick(List.of(10, 300)) : 0);
        return Node.of(Node.TEXT, Node.list(tables.declarations), constructor,
                "@Override\npublic void work(int first, int second, int third) {\n",
                shape.opening(), Node.list(body), "}\n", Node.list(helpers));
    }

    private void insert(List<Node> block, Node statement) {
        block.add(dice.between(0, block.size()), statement);
    }

    private List<Node> loopsAlongRows(LoopTerms terms) {
        List<Node> body = new ArrayList<>();
        if (dice.chance(25)) {
            body.add(statements.local(terms));
        }
        for (int left = dice.pick(List.of(1, 1, 1, 2, 2, 3)); left > 0; left--) {
            body.addAll(placed(terms, this::loopAlongRow));
        }
        return body;
    }

    private Node loopAlongRow(LoopTerms outer) {
        LoopTerms terms = outer.inside(Walk.any(dice, shape.along().count()));
        boolean isNarrow = dice.chance(form == Form.TEAMS ? 20 : 3);
        List<Node> body = new ArrayList<>();
        for (int left = dice.pick(List.of(1, 1, 2, 2, 3)); left > 0; left--) {
            body.add(isNarrow ? statements.narrowTotal(terms) : statements.inLoop(terms));
        }
        return loop(terms, body, 20);
    }

    private List<Node> product(LoopTerms terms) {
        List<Node> body = new ArrayList<>();
        if (dice.chance(25)) {
            body.add(dice.chance(50) ? statements.local(terms) : statements.store(terms));
        }
        for (int left = dice.chance(15) ? 2 : 1; left > 0; left--) {
            body.addAll(placed(terms, this::loopOfProduct));
        }
        if (dice.chance(25)) {
            body.add(dice.chance(70) ? statements.store(terms) : statements.atomic(terms));
        }
        return body;
    }

    private Node loopOfProduct(LoopTerms outer) {
        int length = shape.along().count();
        LoopTerms terms = outer.inside(dice.chance(40) ? Walk.plainest(dice)
                : dice.chance(93) ? Walk.common(dice, length) : Walk.any(dice, length));
        List<Node> body = new ArrayList<>();
        for (int left = dice.pick(List.of(1, 1, 1, 2, 3)); left > 0; left--) {
            Type type = terms.anyType();
            Node pair = Node.of(type.symbol(), "(", side(terms, shape.y(), type),
                    dice.pick(List.of(" * ", " * ", " - ")), side(terms, shape.x(), type), ")");
            body.add(statements.recurrence(terms, type, pair));
        }
        if (dice.chance(25)) {
            body.add(dice.chance(85) ? statements.pure(terms) : statements.inLoop(terms));
        }
        return loop(terms, body, 2);
    }

    private Node side(LoopTerms terms, Axis axis, Type type) {
        LoopTerms side = terms.following(List.of(axis));
        return dice.chance(75) ? side.load(type) : side.term(type, 1);
    }

    private Node loop(LoopTerms terms, List<Node> body, int percentOfJumps) {
        LoopTerms bare = terms.inside(terms.walk);
        bare.variables.clear(); // so that the statement may go anywhere
        if (dice.chance(percentOfJumps)) {
            insert(body, statements.jump(bare));
        }
        if (hasExits && dice.chance(4 * percentOfJumps)) {
            insert(body, statements.sideExit(bare));
        }
        return Node.statement(terms.walk.opening(), Node.list(body), terms.walk.closing());
    }

    /** A loop with its accumulators, and the stores of those, in a helper or in place. */
    private List<Node> placed(LoopTerms terms, Function<LoopTerms, Node> loop) {
        statements.accumulators.clear();
        statements.declarations.clear();
        List<Node> block = new ArrayList<>();
        if (dice.chance(20)) {
            block.add(callOfHelper(terms, loop));
        } else {
            Node surrounded = surrounded(terms, loop);
            block.addAll(statements.declarations);
            block.add(surrounded);
            block.addAll(results(terms));
            terms.variables.addAll(statements.accumulators);
        }
        return block;
    }

    private List<Node> results(LoopTerms terms) {
        return statements.accumulators.stream().map(each -> statements.store(terms, each.type(),
                Node.of(each.type().symbol(), each.name()))).toList();
    }

    private Node callOfHelper(LoopTerms caller, Function<LoopTerms, Node> loop) {
        LoopTerms terms = caller.inside(null);
        terms.variables.clear();
        Variable result = statements.accumulator(terms.inside(null), terms.anyType());
        statements.returning = "return -" + result.name() + ";";
        Node surrounded = surrounded(terms, loop);
        statements.returning = "return;";
        Variable last = statements.accumulators.get(statements.accumulators.size() - 1);
        String name = dice.name("helper");
        String type = result.type().java;
        helpers.add(Node.statement("\n" + type + " " + name + PARAMETERS + " {\n",
                Node.list(List.copyOf(statements.declarations)), surrounded,
                Node.list(results(terms)), "return (" + type + ") " + last.name() + ";\n}"));
        return statements.store(caller, result.type(), Node.of(Node.TEXT, name + "(x, y, id)"));
    }

    /** A loop by itself, or under a condition, a handler or another loop. */
    private Node surrounded(LoopTerms terms, Function<LoopTerms, Node> loop) {
        statements.isRepeated = dice.chance(4);
        Node inner = Node.list(List.of(loop.apply(terms)));
        if (statements.isRepeated) {
            statements.isRepeated = false;
            return Node.statement("for (int %1$s = 0; %1$s < stride; %1$s++) {\n"
                    .formatted(dice.name("round")), inner, "}");
        } else if (hasShortTables && dice.chance(40)) {
            return Node.statement("try {\n", inner, "} catch (RuntimeException e) {\n",
                    statements.store(terms), "}");
        } else if (dice.chance(form == Form.STEP ? 5 : 22)) {
            Object condition = dice.chance(8) ? "stride > 2" : terms.condition();
            Object otherwise = dice.chance(25) && outline == Outline.ROWS
                    ? Node.of(Node.TEXT, "} else {\n", Node.list(List.of(loop.apply(terms)))) : "";
            return Node.statement("if (", condition, ") {\n", inner, otherwise, "}");
        }
        return inner;
    }

    private List<Node> atomics(LoopTerms terms) {
        List<Node> body = new ArrayList<>();
        for (int left = dice.between(1, 3); left > 0; left--) {
            body.add(conditionally(terms, statements.atomic(terms)));
        }
        if (dice.chance(40)) {
            insert(body, statements.store(terms));
        }
        if (dice.chance(15)) {
            body.addAll(placed(terms, this::loopAlongRow));
        }
        return body;
    }

    private List<Node> trees(LoopTerms terms) {
        Type type = terms.anyType();
        String sum = dice.name("sum");
        List<Node> features = Stream.generate(() -> terms.load(terms.anyType()))
                .limit(dice.between(3, 9)).toList();
        List<Node> body = new ArrayList<>(List.of(Node.statement(type.java + " " + sum + " = 0;")));
        for (int left = dice.between(5, 7); left > 0; left--) {
            body.add(Node.statement(sum + " += ", tree(terms, features, type, 3), ";"));
        }
        body.add(statements.store(terms, type, Node.of(type.symbol(), sum)));
        return body;
    }

    private Node tree(LoopTerms terms, List<Node> features, Type type, int depth) {
        if (depth == 0) {
            return dice.chance(8) ? terms.term(type, 1)
                    : LoopTerms.converted(dice.between(-999, 999) + "e9 / 7", Type.DOUBLE, type);
        }
        return Node.of(type.symbol(), "(", dice.pick(features), dice.pick(List.of(" < ", " >= ")),
                dice.between(-2, 2) + " ? ", tree(terms, features, type, depth - 1), " : ",
                tree(terms, features, type, depth - 1), ")");
    }

    private List<Node> transposes(LoopTerms terms) {
        List<Node> body = new ArrayList<>(List.of(conditionally(terms, transpose(terms))));
        for (int left = dice.between(0, 3); left > 0; left--) {
            switch (dice.between(0, 11)) {
                case 0, 1 -> body.add(statements.local(terms));
                case 2 -> body.add(conditionally(terms, statements.atomic(terms)));
                case 3 -> body.add(swapInPlace(terms));
                case 4, 5 -> body.add(storeAndUpdate(terms));
                case 6 -> body.add(conditionally(terms, transpose(terms)));
                case 7 -> body.addAll(dice.chance(40) ? placed(terms, this::loopAlongRow)
                                                      : List.of());
                default -> body.add(conditionally(terms, statements.store(terms)));
            }
        }
        return body;
    }

    private Node conditionally(LoopTerms terms, Node statement) {
        return dice.chance(70) ? statement : Node.statement("if (", terms.condition(), ") {\n",
                Node.list(List.of(statement)), "}");
    }

    private Node transpose(LoopTerms terms) {
        Type type = terms.anyType();
        boolean storesByRows = dice.chance(50);
        Table from = plane("in", terms.elementFor(type), !storesByRows);
        Table to = plane(LoopSubject.STORED_ONCE, terms.elementFor(type), storesByRows);
        Node value = LoopTerms.converted(from.at("x"), from.element(), type);
        if (dice.chance(50)) {
            value = Node.of(type.symbol(), "(", value, " + ", terms.term(type, 1), ")");
        }
        String row = dice.chance(80) ? "y" : "(height - 1 - y)";
        String column = dice.chance(80) ? "x" : "(width - 1 - x)";
        return statements.assignment(to.at(row, column), to.element(), value);
    }

    private Table plane(String stem, Type element, boolean isByRows) {
        Layout flat = isByRows ? Layout.BY_ROWS : Layout.BY_COLUMNS;
        Layout nested = isByRows ? Layout.ARRAY_OF_ROWS : Layout.ARRAY_OF_COLUMNS;
        return tables.add(stem, element, dice.chance(80) ? flat : nested, shape.y(), shape.x());
    }

    /** Uses one element twice, perhaps by another name, so that the first store cannot wait. */
    private Node storeAndUpdate(LoopTerms terms) {
        Type type = terms.anyType();
        Table state = plane("state", type, dice.chance(30));
        String again = (dice.chance(40) ? tables.alias(state) : state).at("x");
        Node first = statements.assignment(state.at("x"), type, terms.term(type, 1));
        Node second = dice.chance(50) ? statements.assignment(again, type, terms.leaf(type))
                : statements.store(terms, type, Node.of(type.symbol(), again));
        return Node.of(Node.STATEMENT, Node.list(List.of(first, conditionally(terms, second))));
    }

    /** The guard is text, since without it two work-items would have each pair. */
    private Node swapInPlace(LoopTerms terms) {
        Table state = plane("state", terms.anyType(), dice.chance(50));
        String here = state.at("y", "x");
        String there = state.at("x", "y");
        String held = dice.name("v");
        return Node.statement("if (x < y && y < width) {\n" + state.element().java + " " + held
                + " = " + here + ";\n" + here + " = " + there + ";\n" + there + " = " + held
                + ";\n}");
    }
}
