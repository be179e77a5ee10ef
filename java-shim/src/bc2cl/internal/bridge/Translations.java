package bc2cl.internal.bridge;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The latest translations of one kernel class, or of the wrappers of one function class.
 *
 * <p>A translation refers to classes of other loaders too, such as that of a lambda in a field. So
 * it is listed here weakly, and kept by whichever of its classes will be unloaded first. If that
 * cannot be told, it lasts as long as a session uses it.
 */
final class Translations {
    private static final int LIMIT = 32;

    private static final ClassValue<Translations> OF_CLASS = new ClassValue<Translations>() {
        @Override
        protected Translations computeValue(Class<?> type) {
            return new Translations();
        }
    };

    private final List<Reference<Translation>> newestFirst = new CopyOnWriteArrayList<>();
    /** Translations of any kernel class that must not outlast this class. */
    private final Collection<Translation> kept = new CopyOnWriteArrayList<>();

    static Translations of(Class<?> kernelClass) {
        return OF_CLASS.get(kernelClass);
    }

    /**
     * Finds a translation that the instance fits, other than {@code tried}, or makes one. No lock
     * is held meanwhile, since translating runs class loaders and static initialisers.
     */
    Binding bind(String entry, Object kernel, int narrowDimensions, Translation tried)
            throws BridgeException {
        for (Reference<Translation> listed : newestFirst) {
            Translation known = listed.get();
            if (known != null && known != tried && known.isOf(kernel.getClass(), entry)) {
                Placement placement = known.reuse(kernel, narrowDimensions, null);
                if (placement != null) {
                    return new Binding(known, placement);
                }
            }
        }
        return bindAnew(Translator.translate(entry, kernel, narrowDimensions, false), kernel);
    }

    /** Remembers a translation that has just been made of the instance. */
    Binding bindAnew(Translator translator, Object kernel) throws BridgeException {
        Translation made = new Translation(translator);
        add(made);
        Placement placement = made.place(kernel, null);
        if (placement == null) {
            throw new BridgeException(BridgeException.Kind.UNSUITABLE_INPUT,
                    "another thread changed the kernel's objects while it was being translated");
        }
        return new Binding(made, placement);
    }

    private synchronized void add(Translation translation) {
        newestFirst.removeIf(listed -> listed.get() == null);
        newestFirst.add(0, new WeakReference<>(translation));
        keepers(translation).add(translation);
        Translation oldest = newestFirst.size() > LIMIT ? newestFirst.remove(LIMIT).get() : null;
        if (oldest != null) {
            keepers(oldest).remove(oldest);
        }
    }

    private static Collection<Translation> keepers(Translation translation) {
        Class<?> youngest = translation.translator.classes.youngest();
        return youngest != null ? of(youngest).kept : new ArrayList<>();
    }
}
