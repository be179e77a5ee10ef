package bc2cl.internal.bridge;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** What all instances of one shape share: the translator's answer, and scratch that is reused. */
final class Translation {
    final Translator translator;
    /**
     * Lets a new instance inherit an old one's pools. It holds a user's objects, so it is weak,
     * except for wrappers, which have no longer life in which to keep it themselves.
     */
    private volatile Reference<Placement> lastPlacement = new WeakReference<>(null);
    private final AtomicReference<Reference<Staging>> spareStaging = new AtomicReference<>();
    private final Map<List<Target>, Balance> balances = new ConcurrentHashMap<>();

    Translation(Translator translator) {
        this.translator = translator;
    }

    boolean isOf(Class<?> kernelClass, String entry) {
        return translator.entry.equals(entry)
                && translator.shape.nodes.get(Shape.KERNEL).type == kernelClass;
    }

    Balance balance(List<Target> targets) {
        return balances.computeIfAbsent(targets, key -> new Balance(key.size()));
    }

    /** Like {@link #place}, for a translation that was made some time ago. */
    Placement reuse(Object kernel, int narrowDimensions, Placement hint) throws BridgeException {
        return translator.isValidFor(narrowDimensions) ? place(kernel, hint) : null;
    }

    /** Null if this is not the translation for the instance. The hint may be null. */
    Placement place(Object kernel, Placement hint) throws BridgeException {
        Shape shape = translator.shape;
        if (!shape.hasPools()) {
            return Placer.place(shape, translator.tagBits, kernel);
        }
        Placement known = hint != null ? hint : lastPlacement.get();
        Placement placement = known != null ? known.refresh(kernel) : null;
        if (placement == null) {
            placement = Placer.place(shape, translator.tagBits, kernel);
            if (placement == null || !refusalApplies(kernel)) {
                return null;
            }
        }
        lastPlacement = kernel instanceof Wrapper ? new SoftReference<>(placement)
                : new WeakReference<>(placement);
        return placement;
    }

    /** An instance that fits the pools may have a more precise shape, which is not refused. */
    private boolean refusalApplies(Object kernel) {
        return translator.refusal == null
                || ShapeFinder.find(kernel, translator.followed).sameAs(translator.shape);
    }

    Staging takeStaging() {
        Reference<Staging> spare = spareStaging.getAndSet(null);
        Staging staging = spare != null ? spare.get() : null;
        return staging != null ? staging : new Staging(translator.parameters.size());
    }

    void returnStaging(Staging staging) {
        spareStaging.set(new SoftReference<>(staging));
    }
}
