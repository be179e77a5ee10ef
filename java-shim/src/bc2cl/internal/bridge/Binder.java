package bc2cl.internal.bridge;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;

/** Finds the translation for one kernel object, starting from what it found the last time. */
final class Binder {
    private final Object kernel;
    /** By entry method. */
    private final Map<String, Known> known = new HashMap<>();
    /** Bit d: the range has size 1 in dimension d. Until a range is known, it is a row. */
    private int narrowDimensions = 0b110;

    private static final class Known {
        Translation translation;
        /** The program may have dropped its objects. Only pools are worth keeping for a while. */
        Reference<Binding> binding;

        Binding remember(Binding found) {
            translation = found.translation;
            binding = found.placement.shape.hasPools() ? new SoftReference<>(found)
                    : new WeakReference<>(found);
            return found;
        }
    }

    Binder(Object kernel) {
        this.kernel = kernel;
    }

    /** Says which range later bindings are for. */
    void setRange(int[] globalSize) {
        narrowDimensions = 0b111;
        for (int dimension = 0; dimension < globalSize.length; dimension++) {
            narrowDimensions &= globalSize[dimension] == 1 ? ~0 : ~(1 << dimension);
        }
    }

    /** If the kernel cannot run in Java, nothing else would run the initialisers it waits for. */
    Binding bind(String entry, boolean needsDevice) throws BridgeException {
        Known last = known.computeIfAbsent(entry, key -> new Known());
        Binding binding = find(entry, last);
        Translator translator = binding.translation.translator;
        if (!needsDevice || translator.refusal == null || translator.initialisesEarly) {
            return binding;
        }
        return last.remember(Translations.of(Wrapper.subjectOf(kernel))
                .bindAnew(Translator.translate(entry, kernel, narrowDimensions, true), kernel));
    }

    private Binding find(String entry, Known last) throws BridgeException {
        Binding old = last.binding != null ? last.binding.get() : null;
        boolean hasPools = old != null && old.placement.shape.hasPools();
        if (old != null && !hasPools && old.placement.holds()
                && old.translation.translator.isValidFor(narrowDimensions)) {
            return old;
        }
        Placement placement = last.translation == null ? null
                : last.translation.reuse(kernel, narrowDimensions, hasPools ? old.placement : null);
        return last.remember(placement != null ? new Binding(last.translation, placement)
                : Translations.of(Wrapper.subjectOf(kernel))
                        .bind(entry, kernel, narrowDimensions, last.translation));
    }

    void forget() {
        known.clear();
    }
}
