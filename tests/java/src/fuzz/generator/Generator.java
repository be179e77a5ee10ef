package fuzz.generator;

import fuzz.generator.Scope.Helper;
import fuzz.generator.Scope.Variable;
import fuzz.subject.Launch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Makes the program that a seed stands for: a few helper methods, and an entry method. */
public final class Generator {
    private static final int MOST_HEAP_TYPES = 2;
    /** What programs that use the heap have less often than others. */
    private static final Set<Feature> THINNED = EnumSet.of(Feature.NARROW, Feature.FLOATS,
            Feature.GRIDS, Feature.VIRTUAL, Feature.ENUMS, Feature.LAMBDAS, Feature.HELPERS,
            Feature.RECURSION, Feature.SWEEPS);

    private final long seed;
    private final Dice dice;
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private final List<Helper> helpers = new ArrayList<>();
    private final List<Node> methods = new ArrayList<>();
    /** The types of the heap that the program is about. */
    private final List<Type> heapTypes = new ArrayList<>();
    private boolean isLarge;

    private Generator(long seed) {
        this.seed = seed;
        dice = new Dice(seed);
        for (Feature feature : Feature.values()) {
            if (feature.isUsed(seed, dice)) {
                features.add(feature);
            }
        }
    }

    public static Program generate(long seed) {
        return new Generator(seed).program();
    }

    private Program program() {
        boolean inGroups = Launch.of(seed).group() > 0;
        if (Launch.of(seed).usesHeap()) {
            makeRoomForHeap();
        }
        if (Launch.of(seed).isMergeable()) {
            features.removeAll(Set.of(Feature.STORAGE, Feature.HANDLERS, Feature.RECURSION));
            if (dice.chance(features.contains(Feature.EXITS) ? 85 : 60)) {
                features.remove(Feature.FAULTS); // nothing would catch them, and they hide the rest
            }
        }
        if (Launch.of(seed).onlyStores()) {
            // The JVM is not known to repeat the results of StrictMath's routines.
            features.removeAll(Set.of(Feature.HOST, Feature.ATOMICS, Feature.STRICT));
        }
        if (features.containsAll(Set.of(Feature.EXITS, Feature.ATOMICS))) {
            // A kernel that may wait for an atomic's result has no side exits.
            features.removeAll(inGroups || dice.chance(50) ? Set.of(Feature.ATOMIC_RESULTS)
                    : Set.of(Feature.OPEN_LOOPS, Feature.RECURSION));
        }
        if (inGroups) {
            features.removeAll(Set.of(Feature.FAULTS, Feature.RECURSION, Feature.POSITION));
        }
        for (int i = features.contains(Feature.HELPERS) ? dice.between(1, 2) : 0; i > 0; i--) {
            addHelper(false);
        }
        if (features.contains(Feature.RECURSION)) {
            addHelper(true);
        }
        Scope scope = methodScope();
        List<Node> opening = heapVariables(scope);
        Node body = inGroups ? new GroupWork(dice, seed, methods).body(scope, opening)
                : isOfUpdates() ? new Updates(dice, scope).body()
                : entryBody(scope, opening);
        Node entry = Node.statement("void program" + seed + Program.PARAMETERS + " {\n", body, "}");
        return new Program(seed, Node.of(Node.TEXT, entry, Node.list(methods)), false);
    }

    private boolean isOfUpdates() {
        Launch launch = Launch.of(seed);
        return launch.hasExits() && !launch.onlyStores() && !launch.usesHeap() && seed % 3 == 0;
    }

    /** The JDK's code is slow to build, so these programs have few types and little else. */
    private void makeRoomForHeap() {
        List<Type> all = Arrays.stream(Type.values()).filter(t -> t.feature.isOfHeap()).toList();
        all.stream().filter(type -> features.remove(type.feature)).forEach(heapTypes::add);
        while (heapTypes.size() > MOST_HEAP_TYPES) {
            heapTypes.remove(dice.pick(heapTypes));
        }
        if (heapTypes.isEmpty()) {
            heapTypes.add(dice.pick(all, type -> type.feature.percent));
        }
        features.removeIf(each -> THINNED.contains(each) && dice.chance(60));
        // A kernel that may wait for an atomic's result has no side exits, and so no heap.
        features.removeAll(Set.of(Feature.STRICT, Feature.ATOMIC_RESULTS));
        for (Type type : heapTypes) {
            features.add(type.feature);
            features.add(Objects.requireNonNullElse(type.feature.basis, type.feature));
        }
        if (features.contains(Feature.STRINGS) && dice.chance(85)) {
            // With a handler, the messages of the JDK's exceptions can take a driver half a minute.
            features.removeAll(Set.of(Feature.HANDLERS, Feature.FAULTS, Feature.SWEEPS));
        }
        isLarge = features.remove(Feature.LARGE);
    }

    /**
     * Declares a variable of each heap type. Only these can be large, since no loop repeats them.
     * Some are stored for the host at once, and so change after that.
     */
    private List<Node> heapVariables(Scope scope) {
        List<Node> opening = new ArrayList<>();
        Statements statements = new Statements(dice, 0);
        for (Type type : heapTypes) {
            Scope first = scope.nested();
            if (isLarge) {
                first.features.add(Feature.LARGE);
            }
            String name = dice.name("v");
            opening.add(Node.statement(type.java + " " + name + " = ",
                    statements.expression(first, type), ";"));
            scope.variables.add(new Variable(name, type, true, false));
        }
        opening.addAll(statements.results(scope));
        return opening;
    }

    private Scope methodScope() {
        Scope scope = new Scope(features);
        scope.helpers.addAll(helpers);
        return scope;
    }

    private Node entryBody(Scope scope, List<Node> opening) {
        List<Node> body = new ArrayList<>(opening);
        Statements statements = new Statements(dice, dice.between(3, heapTypes.isEmpty() ? 9 : 6));
        body.addAll(statements.body(scope));
        for (Helper helper : helpers) {
            String name = dice.name("v");
            body.add(Node.statement(helper.result().java + " " + name + " = ",
                    new Expressions(dice, scope).call(helper, 2), ";"));
            scope.variables.add(new Variable(name, helper.result(), true, false));
        }
        body.addAll(statements.results(scope));
        body.addAll(Statements.notes(scope, 0));
        for (int i = scope.has(Feature.SWEEPS) ? dice.between(1, 2) : 0; i > 0; i--) {
            body.add(dice.between(0, body.size()), Sweep.generate(dice, Launch.of(seed), i == 1));
        }
        if (scope.has(Feature.EXITS)) {
            body.add(dice.between(0, body.size()), new Statements(dice, 0).exit(methodScope()));
        }
        // Of uncaught faults only one is seen, so most programs catch them in each work-item.
        int catching = scope.has(Feature.SWEEPS) ? 20 : scope.has(Feature.FAULTS) ? 75 : 0;
        if (scope.has(Feature.STORAGE) && dice.chance(catching)) {
            body = List.of(Node.statement("try {\n", Node.list(body),
                    "} catch (RuntimeException e) {\nnoteThrown(id, e);\n}"));
        }
        return Node.list(body);
    }

    /** A helper calls only those before it. A recursive one also counts down to call itself. */
    private void addHelper(boolean recursive) {
        Scope scope = methodScope();
        scope.features.remove(Feature.POSITION);
        boolean isStatic = !recursive && dice.chance(30);
        if (isStatic) {
            scope.features.remove(Feature.INSTANCE);
            scope.helpers.clear();
        }
        if (recursive) {
            // With these, a recursive method can grow so large that PoCL builds for minutes.
            scope.features.removeAll(Set.of(Feature.GRIDS, Feature.LAMBDAS));
        }
        String name = dice.name("helper" + seed + "_");
        scope.result = signatureType(scope, recursive);
        StringBuilder header = new StringBuilder(isStatic ? "static " : "")
                .append(scope.result.java + " " + name + "(final int id")
                .append(recursive ? ", final int depth" : "");
        List<Type> parameters = new ArrayList<>();
        for (int i = dice.between(1, 3); i > 0; i--) {
            Variable parameter =
                    new Variable(dice.name("p"), signatureType(scope, recursive), true, false);
            scope.variables.add(parameter);
            parameters.add(parameter.type());
            header.append(", " + parameter.type().java + " " + parameter.name());
        }
        Helper self = new Helper(name + "(id, depth - 1", scope.result, parameters);
        methods.add(Node.statement(header + ") {\n", helperBody(scope, recursive ? self : null),
                "}"));
        helpers.add(new Helper(name + (recursive ? "(id, id & 3" : "(id"), scope.result,
                parameters));
    }

    /** A recursive method may be given anything, but what it returns needs no memory. */
    private Type signatureType(Scope scope, boolean recursive) {
        Type type = Statements.anyType(dice, scope);
        boolean isResult = scope.result == null;
        return recursive && isResult && !type.isPrimitive() && type != Type.PAIR ? Type.INT : type;
    }

    private Node helperBody(Scope scope, Helper self) {
        Statements statements = new Statements(dice, dice.between(0, 4));
        List<Node> body = new ArrayList<>();
        Node base = Node.of(Node.TEXT);
        if (self != null) {
            base = Node.of(Node.TEXT, "if (depth <= 0) {\nreturn ",
                    statements.expression(scope, scope.result), ";\n}\n");
            String name = dice.name("v");
            body.add(Node.statement(scope.result.java + " " + name + " = ",
                    new Expressions(dice, scope).call(self, 2), ";"));
            scope.variables.add(new Variable(name, scope.result, true, false));
            scope.helpers.add(self);
        }
        body.addAll(statements.body(scope));
        body.addAll(Statements.notes(scope, 0));
        return Node.of(Node.TEXT, base, Node.list(body), "return ",
                statements.expression(scope, scope.result), ";\n");
    }
}
