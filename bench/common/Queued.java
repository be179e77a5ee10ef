package common;

import bc2cl.Scope;

/** In a scope, a call may return before its kernel has run, so a timing must wait for that. */
public final class Queued {
    private Queued() {
    }

    /** Closing any scope waits for the thread's queued calls. */
    public static Runnable awaited(Runnable calls) {
        return () -> {
            calls.run();
            Scope.keep(new int[0]).close();
        };
    }
}
