package bc2cl.internal.engine;

import bc2cl.internal.range.NdRange;

/** What one call is asked to do. Immutable. */
public final class Request {
    final Body body;
    final NdRange range;
    final int passes;
    final Route route;
    final Fallback fallback;
    final BuildOptions buildOptions;
    /** Whether the program has left the place open, so that this is part of a {@link Job}. */
    final boolean isPlaced;
    /** The ids of the last dimension that run: {@code first <= id < end}. */
    final int first;
    final int end;
    /**
     * Whether the target may leave work undone. A device declines, rather than wait for a build or
     * give other bits than the JVM. Java stops after {@link Job#TENTATIVE_NANOS}.
     */
    final boolean isTentative;

    /** The number of passes is not negative. */
    public Request(Body body, NdRange range, int passes, Route route, Fallback fallback,
            BuildOptions buildOptions) {
        this.body = body;
        this.range = range;
        this.passes = passes;
        this.route = route;
        this.fallback = fallback;
        this.buildOptions = buildOptions;
        isPlaced = false;
        first = 0;
        end = range.depth();
        isTentative = false;
    }

    private Request(Request other, Route route, int first, int end, boolean isTentative) {
        body = other.body;
        range = other.range;
        passes = other.passes;
        fallback = other.fallback;
        buildOptions = other.buildOptions;
        isPlaced = true;
        this.route = route;
        this.first = first;
        this.end = end;
        this.isTentative = isTentative;
    }

    /** A part is of one pass, of a body that does not use its group. On a device it is the last. */
    Request part(Route newRoute, int newFirst, int newEnd, boolean tentatively) {
        return new Request(this, newRoute, newFirst, newEnd, tentatively);
    }
}
