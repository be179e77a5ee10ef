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

    /** The number of passes is not negative. */
    public Request(Body body, NdRange range, int passes, Route route, Fallback fallback,
            BuildOptions buildOptions) {
        this.body = body;
        this.range = range;
        this.passes = passes;
        this.route = route;
        this.fallback = fallback;
        this.buildOptions = buildOptions;
    }
}
