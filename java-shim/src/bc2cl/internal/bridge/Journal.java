package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The commands of one execution and of the fetches after it, for a profiler. */
final class Journal {
    final List<ProfileEvent> events = new ArrayList<>();
    /** Names the data in the transfers that come next, by the index that the launcher reports. */
    IntFunction<String> labels;

    /** Called by the native library, with an {@code enum launch_command}. */
    void observed(int command, int index, long[] times) {
        ProfileEvent.Kind kind = ProfileEvent.Kind.values()[command];
        String label = kind == ProfileEvent.Kind.RUN ? null : labels.apply(index);
        events.add(new ProfileEvent(kind, label, times, 0));
    }
}
