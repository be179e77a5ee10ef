package fuzz.generator;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What code may refer to at one place in a program. */
final class Scope {
    /** A local variable or parameter. Loop counters are neither assignable nor capturable. */
    record Variable(String name, Type type, boolean assignable, boolean capturable) {
    }

    /**
     * A method of the program.
     *
     * @param opening a call's text up to the arguments that are generated freely
     */
    record Helper(String opening, Type result, List<Type> parameters) {
    }

    final Set<Feature> features;
    final List<Variable> variables = new ArrayList<>();
    final List<Helper> helpers = new ArrayList<>();
    /** The break and continue statements that are allowed. */
    final List<String> jumps = new ArrayList<>();
    /** The method's result type, or null in the entry method. */
    Type result;
    /** False where a work-item that returned would leave its group waiting at a barrier. */
    boolean mayReturn = true;

    Scope(Set<Feature> features) {
        this.features = EnumSet.copyOf(features);
    }

    Scope nested() {
        Scope inner = new Scope(features);
        inner.variables.addAll(variables);
        inner.helpers.addAll(helpers);
        inner.jumps.addAll(jumps);
        inner.result = result;
        inner.mayReturn = mayReturn;
        return inner;
    }

    /** A lambda never captures another, since a loop could then chain them without bound. */
    Scope insideLambda() {
        Scope inner = nested();
        inner.variables.removeIf(each -> !each.capturable() || each.type() == Type.OPERATOR);
        return inner;
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** The variables that are a form of the symbol. */
    List<Variable> variables(String symbol) {
        return variables.stream()
                .filter(each -> symbol.equals(each.type().symbol())
                        || each.assignable() && symbol.equals(each.type().place()))
                .toList();
    }
}
