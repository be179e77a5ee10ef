package fuzz.generator;

import fuzz.generator.Grammar.Rule;
import fuzz.generator.Scope.Helper;
import fuzz.generator.Scope.Variable;
import fuzz.subject.Edges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;

/** Expands the grammar's symbols in one scope, adding literals, variables, calls and lambdas. */
final class Expressions {
    private static final Map<String, Type> TYPES = new HashMap<>();

    static {
        for (Type type : Type.values()) {
            TYPES.put(type.symbol(), type);
            TYPES.put(type.place(), type);
        }
    }

    private final Dice dice;
    private final Scope scope;
    private final Map<String, Boolean> available = new HashMap<>();

    Expressions(Dice dice, Scope scope) {
        this.dice = dice;
        this.scope = scope;
    }

    /** A form of the symbol, nested no deeper than {@code depth}. */
    Node expand(String symbol, int depth) {
        List<Variable> variables = scope.variables(symbol);
        List<Rule> rules = rules(symbol, depth);
        Type type = typeOf(symbol);
        int variablePercent = (depth > 0 ? 30 : 65) + (isReference(symbol) ? 25 : 0);
        if (!variables.isEmpty() && (rules.isEmpty() || dice.chance(variablePercent))) {
            return Node.of(symbol, dice.pick(variables).name());
        }
        if (type != null && type.isPrimitive()
                && (rules.isEmpty() || dice.chance(depth > 0 ? 5 : 40))) {
            return Node.of(symbol, literal(type));
        }
        List<Helper> helpers = scope.helpers.stream().filter(h -> h.result() == type).toList();
        if (depth > 0 && !helpers.isEmpty() && dice.chance(20)) {
            return call(dice.pick(helpers), depth);
        }
        if (type == Type.OPERATOR && depth > 0 && dice.chance(60)) {
            return lambda(depth);
        }
        return fill(symbol, dice.pick(rules, this::weight), depth);
    }

    Node call(Helper helper, int depth) {
        List<Object> parts = new ArrayList<>(List.of(helper.opening()));
        for (Type parameter : helper.parameters()) {
            parts.add(", ");
            parts.add(expand(parameter.symbol(), depth - 1));
        }
        parts.add(")");
        return Node.of(helper.result().symbol(), parts.toArray());
    }

    /** The type of an expression with this symbol, or null if it is no expression. */
    static Type typeOf(String symbol) {
        Type type = TYPES.get(symbol);
        return type != null && type.symbol().equals(symbol) ? type : null;
    }

    private static boolean isReference(String symbol) {
        return typeOf(symbol) != null && !typeOf(symbol).isPrimitive();
    }

    /** Favours work on objects that a variable holds, where the effect can be seen again. */
    private double weight(Rule rule) {
        double weight = rule.weight();
        for (String symbol : rule.symbols().stream().distinct().toList()) {
            if (isReference(symbol)) {
                weight *= scope.variables(symbol).isEmpty() ? 0.4 : 2;
            }
        }
        return weight;
    }

    private List<Rule> rules(String symbol, int depth) {
        return Grammar.rules(symbol).stream()
                .filter(rule -> depth > 0 || rule.symbols().isEmpty() || rule.isAlias())
                .filter(rule -> scope.features.containsAll(rule.features()))
                .filter(rule -> !rule.isCostly() || dice.costlyForms > 0)
                .filter(rule -> rule.symbols().stream().allMatch(this::isAvailable))
                .toList();
    }

    /** Whether the symbol can be expanded at any depth. */
    private boolean isAvailable(String symbol) {
        Boolean known = available.get(symbol);
        if (known == null) {
            Type type = TYPES.get(symbol);
            known = (type == null || type.isAvailable(scope.features))
                    && (typeOf(symbol) != null || !scope.variables(symbol).isEmpty()
                            || !rules(symbol, 0).isEmpty());
            available.put(symbol, known);
        }
        return known;
    }

    private Node fill(String symbol, Rule rule, int depth) {
        dice.costlyForms -= rule.isCostly() ? 1 : 0;
        List<Object> parts = new ArrayList<>();
        Matcher matcher = Grammar.SYMBOL.matcher(rule.form());
        int end = 0;
        while (matcher.find()) {
            parts.add(rule.form().substring(end, matcher.start()));
            parts.add(expand(matcher.group(1), depth - (rule.isAlias() ? 0 : dice.between(1, 2))));
            end = matcher.end();
        }
        parts.add(rule.form().substring(end));
        return Node.of(symbol, parts.toArray());
    }

    private Node lambda(int depth) {
        Scope inner = scope.insideLambda();
        String parameter = dice.name("x");
        inner.variables.add(new Variable(parameter, Type.INT, false, true));
        return Node.of(Type.OPERATOR.symbol(), "((IntUnaryOperator) " + parameter + " -> ",
                new Expressions(dice, inner).expand("int", depth), ")");
    }

    private String literal(Type type) {
        return switch (type) {
            case BOOLEAN -> "" + dice.chance(50);
            case INT -> "(" + Edges.nextInt(dice.random) + ")";
            case LONG -> "(" + Edges.nextLong(dice.random) + "L)";
            case FLOAT -> real(Edges.nextFloat(dice.random), "f");
            case DOUBLE -> real(Edges.nextDouble(dice.random), "");
            default -> "((" + type.java + ") " + Edges.nextInt(dice.random) + ")";
        };
    }

    private static String real(double value, String suffix) {
        if (Double.isFinite(value)) {
            return "(" + Double.toHexString(value) + suffix + ")";
        }
        return "(" + (Double.isNaN(value) ? 0 : value > 0 ? 1 : -1) + " / 0.0" + suffix + ")";
    }
}
