package bc2cl.internal.translation;

import bc2cl.internal.range.NdRange;
import java.util.function.IntToLongFunction;

/** The Java form of {@code struct race}, which codegen/types/race.h explains. */
public final class Race {
    /** The place and the reason, then the calls that lead there and the remedy. */
    public final String report;
    /** The same for all races on one line of the program. */
    public final String line;
    private final int dimension;
    private final int distance;
    /** The number of a parameter and its least value, in turn. */
    private final int[] conditions;

    Race(String report, int dimension, int distance, int[] conditions) {
        this.report = report;
        line = "race at " + report.split(": ", 2)[0];
        this.dimension = dimension;
        this.distance = distance;
        this.conditions = conditions;
    }

    /** Whether a call over this range, with these values of the parameters, has the race. */
    public boolean happensIn(NdRange range, IntToLongFunction parameters) {
        boolean happens = range.globalSize(dimension) > distance && !range.isEmpty();
        for (int i = 0; happens && i < conditions.length; i += 2) {
            happens = (int) parameters.applyAsLong(conditions[i]) >= conditions[i + 1];
        }
        return happens;
    }
}
