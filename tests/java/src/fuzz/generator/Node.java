package fuzz.generator;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a program: text, or other pieces in a row. Whatever keeps a program finite and free
 * of races is text, which the shrinker never alters.
 *
 * @param symbol what the piece is: a symbol of the grammar, or one of the constants here
 */
record Node(String symbol, String text, List<Node> parts) {
    static final String TEXT = "text";
    static final String STATEMENT = "statement";
    /** Statements or methods, any of which may be left out. */
    static final String LIST = "list";

    /** Each part is a node, or something to print. */
    static Node of(String symbol, Object... parts) {
        List<Node> nodes = new ArrayList<>();
        for (Object part : parts) {
            nodes.add(part instanceof Node node ? node : new Node(TEXT, "" + part, List.of()));
        }
        return new Node(symbol, "", nodes);
    }

    static Node statement(Object... parts) {
        return of(STATEMENT, of(TEXT, parts), "\n");
    }

    static Node list(List<Node> parts) {
        return new Node(LIST, "", parts);
    }

    /** This node with one part replaced by any number of others. */
    Node splice(int index, List<Node> replacement) {
        List<Node> changed = new ArrayList<>(parts);
        changed.remove(index);
        changed.addAll(index, replacement);
        return new Node(symbol, text, changed);
    }

    /** The outermost nodes below this one that have the symbol. */
    List<Node> find(String wanted) {
        List<Node> found = new ArrayList<>();
        for (Node part : parts) {
            found.addAll(part.symbol.equals(wanted) ? List.of(part) : part.find(wanted));
        }
        return found;
    }

    @Override
    public String toString() {
        StringBuilder out = new StringBuilder(text);
        parts.forEach(out::append);
        return out.toString();
    }
}
