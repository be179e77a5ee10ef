package bc2cl.internal.shim;

import bc2cl.internal.bridge.ScopedKeep;
import bc2cl.internal.bridge.ScopedNames;
import com.aparapi.device.Device;
import java.util.Collections;
import java.util.List;

/** What a thread's open scopes, and the task that it is running, ask of its kernels. Immutable. */
public final class Context {
    public static final Context NONE =
            new Context(null, null, Collections.emptyList(), null, Lineage.NONE);

    private static final ThreadLocal<Context> CURRENT = new ThreadLocal<>();

    /** Null outside of scopes. */
    public final ScopedKeep keep;
    /** Likewise. */
    public final ScopedNames names;
    /** That are to share each call; empty if no scope names any. */
    public final List<Device> devices;
    /** The tasks that the innermost scope waits for; null outside of scopes. */
    public final Tasks tasks;
    public final Lineage lineage;

    private Context(ScopedKeep keep, ScopedNames names, List<Device> devices, Tasks tasks,
            Lineage lineage) {
        this.keep = keep;
        this.names = names;
        this.devices = devices;
        this.tasks = tasks;
        this.lineage = lineage;
    }

    public static Context current() {
        Context context = CURRENT.get();
        return context != null ? context : NONE;
    }

    /** A thread that is left with none does not keep this class loaded. */
    public void makeCurrent() {
        CURRENT.set(this != NONE ? this : null);
    }

    /** That of a new scope inside this one, with these devices unless there are none. */
    public Context inner(List<Device> chosen) {
        return new Context(keep != null ? keep : new ScopedKeep(), new ScopedNames(names),
                chosen.isEmpty() ? devices : chosen, new Tasks(), lineage);
    }

    Context with(Lineage other) {
        return new Context(keep, names, devices, tasks, other);
    }

    /** The devices that share each call, by a scope's wish or else by the property's. */
    public List<Device> team() {
        return devices.isEmpty() ? DeviceProperty.devices() : devices;
    }
}
