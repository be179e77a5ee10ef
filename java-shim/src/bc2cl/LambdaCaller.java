package bc2cl;

import bc2cl.internal.device.Target;
import bc2cl.internal.engine.Control;
import bc2cl.internal.engine.Route;
import bc2cl.internal.loops.Caller;
import bc2cl.internal.loops.FunctionBody;
import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.range.NdRange;
import com.aparapi.internal.kernel.ProfiledCall;
import com.aparapi.internal.kernel.Router;
import java.util.Collections;
import java.util.function.UnaryOperator;

/** Builds the requests of {@link Parallel}. A function runs where a new kernel object would. */
final class LambdaCaller implements Caller {
    static final Caller INSTANCE = new LambdaCaller();

    private LambdaCaller() {
    }

    @Override
    public void run(FunctionBody body, NdRange range) {
        run(body, range, route -> route);
    }

    @Override
    public Target firstTarget(FunctionBody body) {
        return routeOf(Router.forFunction(body.subject())).first();
    }

    @Override
    public boolean tryOnFirstTarget(FunctionBody body, NdRange range) {
        return run(body, range, Route::firstDeviceOnly);
    }

    /** Keeps nothing if several devices share the work, since kept arrays confine it to one. */
    @Override
    public Keeper openScope() {
        OpenScope scope = new OpenScope(Collections.emptyList());
        boolean keeps = Router.namedDevices().size() < 2;
        return new Keeper() {
            @Override
            public void keep(Object array, boolean isScratch) {
                if (keeps) {
                    scope.addIntermediate(array, isScratch);
                }
            }

            @Override
            public void close() {
                scope.close();
            }
        };
    }

    /** Returns false, and reports nothing, if no target on that part of the route ran the body. */
    private static boolean run(FunctionBody body, NdRange range, UnaryOperator<Route> part) {
        Router router = Router.forFunction(body.subject());
        ProfiledCall call = new ProfiledCall(router, ProfiledCall.newSession(), new Control());
        call.run(new LambdaBody(body), range, 1, () -> part.apply(routeOf(router)));
        if (call.device() == null && !range.isEmpty()) {
            return false;
        }
        call.report();
        return true;
    }

    /** A loop nested in a work-item runs in Java, since concurrent write-backs could overlap. */
    private static Route routeOf(Router router) {
        Route route = router.route(null);
        return WorkItem.current() != null ? route.javaOnly() : route;
    }
}
