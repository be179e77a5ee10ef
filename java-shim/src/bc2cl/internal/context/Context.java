package bc2cl.internal.context;

import bc2cl.internal.device.Target;
import bc2cl.internal.residency.ScopedArrays;
import bc2cl.internal.residency.ScopedResidency;
import java.util.Collections;
import java.util.List;

/** A thread's open scopes and enclosing tasks, which apply to each of its calls. Immutable. */
public final class Context {
    public static final Context NONE =
            new Context(null, null, Collections.emptyList(), null, EnclosingTasks.NONE);

    private static final ThreadLocal<Context> CURRENT = new ThreadLocal<>();

    /** Null outside of scopes. */
    public final ScopedResidency residency;
    /** The arrays that the scopes name; null outside of scopes. */
    public final ScopedArrays arrays;
    /** The devices that are to share each call; empty if no scope names any. */
    public final List<Target> targets;
    public final EnclosingTasks enclosingTasks;
    /** The tasks that the innermost scope waits for; null outside of scopes. */
    final TaskSet startedTasks;

    private Context(ScopedResidency residency, ScopedArrays arrays, List<Target> targets,
            TaskSet startedTasks, EnclosingTasks enclosingTasks) {
        this.residency = residency;
        this.arrays = arrays;
        this.targets = targets;
        this.startedTasks = startedTasks;
        this.enclosingTasks = enclosingTasks;
    }

    public static Context current() {
        Context context = CURRENT.get();
        return context != null ? context : NONE;
    }

    /** {@link #NONE} is stored as null, so that an idle thread does not keep this class loaded. */
    public void makeCurrent() {
        CURRENT.set(this != NONE ? this : null);
    }

    /** The context of a new scope inside this one, which inherits the targets if given none. */
    Context inner(List<Target> chosen) {
        return new Context(residency != null ? residency : new ScopedResidency(),
                new ScopedArrays(arrays), chosen.isEmpty() ? targets : chosen, new TaskSet(),
                enclosingTasks);
    }

    Context with(EnclosingTasks other) {
        return new Context(residency, arrays, targets, startedTasks, other);
    }
}
