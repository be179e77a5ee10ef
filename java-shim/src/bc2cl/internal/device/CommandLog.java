package bc2cl.internal.device;

import bc2cl.internal.jni.Callbacks;
import bc2cl.internal.jni.Shared.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The OpenCL commands of one call and of the downloads after it, for a profiler. */
public final class CommandLog implements Callbacks.Commands {
    private final List<ProfileEvent> events = new ArrayList<>();
    private IntFunction<String> labels;

    /** Names the data in the transfers that come next, by the index that the launcher reports. */
    public void setLabels(IntFunction<String> names) {
        labels = names;
    }

    public List<ProfileEvent> events() {
        return new ArrayList<>(events);
    }

    @Override
    public void observed(int ordinal, int index, long[] times) {
        Command command = Command.values()[ordinal];
        String label = command == Command.RUN ? null : labels.apply(index);
        events.add(new ProfileEvent(command, label, times, 0));
    }
}
