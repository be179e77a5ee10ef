package bc2cl.internal.bridge;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;

/** Finds the translation for one kernel object, starting from what it found the last time. */
final class Binder {
    private final Object kernel;
    /** By entry method. */
    private final Map<String, Known> known = new HashMap<>();

    private static final class Known {
        Translation translation;
        /** Only kept if there are pools, and softly, since the program may have dropped them. */
        Reference<Placement> placement;
    }

    Binder(Object kernel) {
        this.kernel = kernel;
    }

    Binding bind(String entry) throws BridgeException {
        Known last = known.computeIfAbsent(entry, key -> new Known());
        Placement hint = last.placement != null ? last.placement.get() : null;
        Placement placement =
                last.translation != null ? last.translation.reuse(kernel, hint) : null;
        Binding binding = placement != null ? new Binding(last.translation, placement)
                : Translations.of(kernel.getClass()).bind(entry, kernel, last.translation);
        last.translation = binding.translation;
        last.placement =
                binding.placement.shape.hasPools() ? new SoftReference<>(binding.placement) : null;
        return binding;
    }

    void forget() {
        known.clear();
    }
}
