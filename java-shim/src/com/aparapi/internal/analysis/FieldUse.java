package com.aparapi.internal.analysis;

import com.aparapi.internal.analysis.MethodScan.Kind;
import com.aparapi.internal.analysis.MethodScan.Step;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How work-items use one instance field of the kernel, and so whether each has its own. The rule
 * is that of codegen/objects/own_fields.c. In addition, which no device allows, a field that is
 * only assigned under a lock is shared.
 */
final class FieldUse {
    /** In both sets of bits below. Bit d says that id d may be other than 0. */
    private static final int ANY_ID = 7;
    private static final int UNLOCKED = 8;
    private static final int UNGUARDED = ANY_ID | UNLOCKED;
    /** What else may hold at a point of a method. */
    private static final int UNASSIGNED = 16;
    private static final int ASSIGNED = 32;
    private static final int REACHED = 64;
    /** What a call may do. Its other bits say what may hold where it assigns. */
    private static final int READS = 16;
    private static final int READS_BACK = 32;
    private static final int ASSIGNS = 64;
    private static final int RETURNS_UNASSIGNED = 128;

    final Field field;
    private final Set<Step> reads = new HashSet<>();
    private final Set<Step> writes = new HashSet<>();
    private final Map<MethodScan, Integer> summaries = new HashMap<>();
    private int callbackSummary;
    private int entrySummary;
    private boolean isPolled;

    private FieldUse(Field field) {
        this.field = field;
    }

    /** One for each instance field of the kernel that the code reads or assigns. */
    static List<FieldUse> allOf(CallGraph graph) {
        Map<Field, FieldUse> uses = new LinkedHashMap<>();
        for (MethodScan method : graph.methods) {
            for (Step step : method.steps()) {
                Field field = step.kind == Kind.READ || step.kind == Kind.WRITE
                        ? graph.classes.field(step.member) : null;
                // A constructor sets up some other kernel.
                if (field != null && !Modifier.isStatic(field.getModifiers())
                        && !(method.name.equals("<init>")
                                && method.owner.type == field.getDeclaringClass())) {
                    FieldUse use = uses.computeIfAbsent(field, FieldUse::new);
                    (step.kind == Kind.READ ? use.reads : use.writes).add(step);
                }
            }
        }
        uses.values().stream().filter(use -> use.isRead() && use.isAssigned())
                .forEach(use -> use.summarise(graph));
        if (uses.values().stream().anyMatch(FieldUse::isVolatile)) {
            Set<Step> repeated = repeatedSteps(graph);
            uses.values().forEach(use ->
                    use.isPolled = use.isVolatile() && !Collections.disjoint(use.reads, repeated));
        }
        return new ArrayList<>(uses.values());
    }

    /** The steps that may repeat: those in loops or callbacks, and all that those call. */
    private static Set<Step> repeatedSteps(CallGraph graph) {
        List<Step> waiting = new ArrayList<>();
        graph.callbacks.forEach(callback -> waiting.addAll(callback.steps()));
        for (MethodScan method : graph.methods) {
            int earliest = Integer.MAX_VALUE;
            for (int i = method.steps().size() - 1; i >= 0; i--) {
                Step step = method.steps().get(i);
                for (Step next : step.successors) {
                    earliest = Math.min(earliest, next.number);
                }
                if (earliest <= step.number) {
                    waiting.add(step);
                }
            }
        }
        Set<Step> repeated = new HashSet<>();
        while (!waiting.isEmpty()) {
            Step step = waiting.remove(waiting.size() - 1);
            if (repeated.add(step) && step.callee != null) {
                waiting.addAll(step.callee.steps());
            }
        }
        return repeated;
    }

    boolean isRead() {
        return !reads.isEmpty();
    }

    boolean isAssigned() {
        return !writes.isEmpty();
    }

    boolean isIn(Set<MethodScan> methods) {
        return methods.stream().flatMap(method -> method.steps().stream())
                .anyMatch(step -> reads.contains(step) || writes.contains(step));
    }

    boolean isVolatile() {
        return Modifier.isVolatile(field.getModifiers());
    }

    /** Whether a loop may be waiting for it to change. */
    boolean isPolled() {
        return isPolled;
    }

    /** Bit d of {@code narrowDimensions} says that the range has size 1 in dimension d. */
    boolean isScratch(int narrowDimensions, boolean mayGuardScratch) {
        boolean isVariable =
                (entrySummary & (READS_BACK | RETURNS_UNASSIGNED)) != RETURNS_UNASSIGNED;
        return !isVolatile() && (entrySummary & UNLOCKED) != 0
                && (entrySummary & ANY_ID & ~narrowDimensions) != 0
                && (isVariable || mayGuardScratch);
    }

    private void summarise(CallGraph graph) {
        for (boolean again = true; again;) {
            again = false;
            for (int i = graph.methods.size() - 1; i >= 0; i--) {
                MethodScan method = graph.methods.get(i);
                int before = summaries.getOrDefault(method, 0);
                int summary = before | summarise(method);
                summaries.put(method, summary);
                again |= summary != before;
                if (graph.callbacks.contains(method)) {
                    callbackSummary |= summary;
                }
            }
        }
        entrySummary = summaries.getOrDefault(graph.entry, 0);
    }

    private int summarise(MethodScan method) {
        List<Step> steps = method.steps();
        if (steps.isEmpty()) {
            return RETURNS_UNASSIGNED;
        }
        int[] states = new int[steps.size()];
        int start = REACHED | (Modifier.isSynchronized(method.flags) ? ANY_ID : UNGUARDED);
        int summary = flow(steps.get(0), start | UNASSIGNED, states);
        // The rest are handlers, which are taken to follow anything.
        for (Step step : steps) {
            if (states[step.number] == 0) {
                summary |= flow(step, start | ((summary & ASSIGNS) != 0 ? ASSIGNED : 0), states);
            }
        }
        return Modifier.isSynchronized(method.flags) ? summary & ~UNLOCKED : summary;
    }

    /** Adds a state to all that follows the first step, and returns what that code does. */
    private int flow(Step first, int firstState, int[] states) {
        int summary = 0;
        List<Step> waiting = new ArrayList<>();
        waiting.add(first);
        states[first.number] |= firstState;
        while (!waiting.isEmpty()) {
            Step step = waiting.remove(waiting.size() - 1);
            int state = states[step.number];
            int effect = effectOf(step);
            summary |= effect & (READS | READS_BACK | ASSIGNS) | effect & state & UNGUARDED;
            summary |= (effect & READS) != 0 && (state & ASSIGNED) != 0 ? READS_BACK : 0;
            summary |= step.kind == Kind.RETURN && (state & UNASSIGNED) != 0
                    ? RETURNS_UNASSIGNED : 0;
            for (int i = 0; i < step.successors.size(); i++) {
                Step next = step.successors.get(i);
                int added = stateAfter(step, effect, state) & ~step.zeroIdTowards(i);
                if ((added & ~states[next.number]) != 0) {
                    states[next.number] |= added;
                    waiting.add(next);
                }
            }
        }
        return summary;
    }

    private static int stateAfter(Step step, int effect, int state) {
        int gained = ((effect & ASSIGNS) != 0 ? ASSIGNED : 0)
                | (step.kind == Kind.UNLOCK ? UNLOCKED : 0);
        int lost = ((effect & RETURNS_UNASSIGNED) == 0 ? UNASSIGNED : 0)
                | (step.kind == Kind.LOCK ? UNLOCKED : 0);
        return state & ~lost | gained;
    }

    /** An instruction is summarised as a call is. */
    private int effectOf(Step step) {
        if (writes.contains(step)) {
            return ASSIGNS | UNGUARDED;
        }
        int effect = step.callee != null ? summaries.getOrDefault(step.callee, 0)
                : RETURNS_UNASSIGNED | (reads.contains(step) ? READS : 0);
        boolean callbacksReadBack = (callbackSummary & (READS | ASSIGNS)) == (READS | ASSIGNS);
        return !step.mayCallBack ? effect
                : effect | callbackSummary | (callbacksReadBack ? READS_BACK : 0);
    }
}
