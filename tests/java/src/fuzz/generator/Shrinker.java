package fuzz.generator;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Makes a failing program small. It drops statements, puts a block in place of the statement
 * around it, and an operand or a constant in place of an expression, and keeps each change after
 * which the program still compiles and fails.
 */
public final class Shrinker {
    private final Program original;
    private final Predicate<Program> fails;
    private final Set<String> tried = new HashSet<>();
    /** Expressions wait until no statement can go, since most of them go with their statement. */
    private boolean expressions;

    private Shrinker(Program original, Predicate<Program> fails) {
        this.original = original;
        this.fails = fails;
    }

    public static Program shrink(Program program, Predicate<Program> fails) {
        Shrinker shrinker = new Shrinker(program, fails);
        Node methods = shrinker.settle(program.methods());
        shrinker.expressions = true;
        return program.with(shrinker.settle(methods));
    }

    private Node settle(Node methods) {
        Node smaller = reduce(methods, UnaryOperator.identity());
        return smaller.equals(methods) ? methods : settle(smaller);
    }

    /**
     * Reduces the parts of a node, last first, so that uses go before their declarations.
     *
     * @param whole gives the program that has another node in this one's place
     */
    private Node reduce(Node original, UnaryOperator<Node> whole) {
        Node node = original;
        for (int i = node.parts().size() - 1; i >= 0; i--) {
            Node parent = node;
            int index = i;
            Node part = parent.parts().get(i);
            UnaryOperator<Node> around = other -> whole.apply(parent.splice(index, List.of(other)));
            List<Node> replacement = replacements(parent, part).stream()
                    .filter(each -> stillFails(whole.apply(parent.splice(index, each))))
                    .findFirst()
                    .orElseGet(() -> List.of(reduce(part, around)));
            node = parent.splice(i, replacement);
        }
        return node;
    }

    private List<List<Node>> replacements(Node parent, Node node) {
        List<List<Node>> replacements = new ArrayList<>();
        Type type = Expressions.typeOf(node.symbol());
        if (parent.symbol().equals(Node.LIST)) {
            replacements.add(List.of());
            node.find(Node.LIST).forEach(block -> replacements.add(block.parts()));
        } else if (expressions && type != null) {
            if (node.toString().length() > type.simplest.length()) {
                replacements.add(List.of(Node.of(node.symbol(), type.simplest)));
            }
            node.find(node.symbol()).forEach(operand -> replacements.add(List.of(operand)));
        }
        return replacements;
    }

    private boolean stillFails(Node methods) {
        return tried.add(methods.toString()) && fails.test(original.with(methods));
    }
}
