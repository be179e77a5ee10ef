package bc2cl.internal.engine;

import bc2cl.internal.jni.Shared.ExitKind;
import bc2cl.internal.range.ItemSet;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.Once;
import bc2cl.internal.translation.SideExit;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** The work-items of one pass that are left for the JVM, and the side exits that they took. */
final class Exits {
    final int pass;
    final ItemSet items;
    private final List<SideExit> places;
    /** How many work-items took each. The rest of their groups may be among the items too. */
    private final long[] counts;

    Exits(int pass, ItemSet items, List<SideExit> places, int[] counts) {
        this.pass = pass;
        this.items = items;
        this.places = places;
        this.counts = Arrays.stream(counts).mapToLong(Integer::toUnsignedLong).toArray();
    }

    /** Adds those of another launch of the same pass, which may be null. Returns this. */
    Exits plus(Exits other) {
        if (other != null) {
            items.addAll(other.items);
            Arrays.setAll(counts, exit -> counts[exit] + other.counts[exit]);
        }
        return this;
    }

    /** How many work-items took exits of this kind. */
    long count(ExitKind kind) {
        return IntStream.range(0, counts.length).filter(exit -> places.get(exit).kind == kind)
                .mapToLong(exit -> counts[exit]).sum();
    }

    /** Why the JVM was needed for more than an exception, or null if it was not. */
    String reason() {
        StringJoiner reasons = new StringJoiner("\n");
        for (int exit = 0; exit < counts.length; exit++) {
            if (counts[exit] > 0 && places.get(exit).kind != ExitKind.THROW) {
                reasons.add(places.get(exit).report);
            }
        }
        return reasons.length() > 0 ? reasons.toString() : null;
    }

    /** For {@code bc2cl.explain}: prints the counts, once for each set of exits that are taken. */
    void explain(Body body, NdRange range, String fate) {
        StringBuilder text = new StringBuilder("bc2cl: " + body.name() + ": " + items.size()
                + " of " + range.itemCount() + " work-items " + fate + "\n");
        StringBuilder key = new StringBuilder(fate);
        for (int exit = 0; exit < counts.length; exit++) {
            if (counts[exit] > 0) {
                String place = places.get(exit).report.split("\n", 2)[0];
                key.append(place);
                text.append("  ").append(counts[exit]).append(" left at ").append(place)
                        .append('\n');
            }
        }
        if (Once.isFirst(body.subject(), "exits " + key)) {
            System.err.print(text);
        }
    }
}
