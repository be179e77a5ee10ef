package bc2cl.internal.engine;

import bc2cl.internal.jni.Shared.ExitKind;
import bc2cl.internal.range.ItemSet;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.Once;
import bc2cl.internal.translation.SideExit;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The work-items of one pass that are left for the JVM, and the side exits that they took. */
final class Exits {
    private static final int CAUSES_SHOWN = 3;

    final int pass;
    final ItemSet items;
    /** How many work-items took each. The rest of their groups may be among the items too. */
    private final Map<SideExit, Long> counts = new LinkedHashMap<>();

    Exits(int pass, ItemSet items, List<SideExit> places, int[] counts) {
        this.pass = pass;
        this.items = items;
        for (int exit = 0; exit < counts.length; exit++) {
            if (counts[exit] != 0) {
                this.counts.put(places.get(exit), Integer.toUnsignedLong(counts[exit]));
            }
        }
    }

    /** Adds those of another launch of the same pass, which may be null. Returns this. */
    Exits plus(Exits other) {
        if (other != null) {
            items.addAll(other.items);
            other.counts.forEach((exit, count) -> counts.merge(exit, count, Long::sum));
        }
        return this;
    }

    /** How many work-items took exits of this kind. */
    long count(ExitKind kind) {
        return counts.keySet().stream().filter(exit -> exit.kind == kind).mapToLong(counts::get)
                .sum();
    }

    /**
     * Why the JVM was needed for more than an exception, or null if it was not. It tells of the few
     * lines at which most work-items left.
     */
    String reason() {
        Set<String> places = new HashSet<>();
        String reasons = counts.keySet().stream().filter(exit -> exit.kind != ExitKind.THROW)
                .sorted(Comparator.comparing(counts::get).reversed()).map(exit -> exit.report)
                .filter(report -> places.add(report.split(": ", 2)[0])).limit(CAUSES_SHOWN)
                .collect(Collectors.joining("\n"));
        return reasons.isEmpty() ? null : reasons;
    }

    /** For {@code bc2cl.explain}: prints the counts, once for each set of exits that are taken. */
    void explain(Body body, NdRange range, String fate) {
        StringBuilder text = new StringBuilder("bc2cl: " + body.name() + ": " + items.size()
                + " of " + range.itemCount() + " work-items " + fate + "\n");
        StringBuilder key = new StringBuilder(fate);
        counts.forEach((exit, count) -> {
            String place = exit.report.split("\n", 2)[0];
            key.append(place);
            text.append("  ").append(count).append(" left at ").append(place).append('\n');
        });
        if (Once.isFirst(body.subject(), "exits " + key)) {
            System.err.print(text);
        }
    }
}
