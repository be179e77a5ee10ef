package bc2cl.internal.translation;

import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.shape.ObjectTable;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The latest translations of one {@link Translatable#subject}.
 *
 * <p>A translation refers to classes of other loaders too, such as that of a lambda in a field. So
 * it is listed here weakly, and kept by whichever of its classes will be unloaded first. If that
 * cannot be told, it lasts as long as a session uses it.
 */
final class TranslationCache {
    private static final int LIMIT = 32;

    private static final ClassValue<TranslationCache> OF_CLASS =
            new ClassValue<TranslationCache>() {
        @Override
        protected TranslationCache computeValue(Class<?> type) {
            return new TranslationCache();
        }
    };

    private final List<Reference<Translation>> newestFirst = new CopyOnWriteArrayList<>();
    /** Translations of any kernel class that must not outlast this class. */
    private final Collection<Translation> kept = new CopyOnWriteArrayList<>();

    static TranslationCache of(Class<?> subject) {
        return OF_CLASS.get(subject);
    }

    /**
     * Finds a translation that the instance fits, other than {@code tried}, or makes one. No lock
     * is held meanwhile, since translating runs class loaders and static initialisers.
     */
    TranslatedInstance find(Translatable body, int narrowDimensions, Translation tried)
            throws DeviceException {
        for (Reference<Translation> listed : newestFirst) {
            Translation known = listed.get();
            if (known != null && known != tried
                    && known.isOf(body.instance().getClass(), body.entry())) {
                ObjectTable table = known.reuse(body, narrowDimensions, null);
                if (table != null) {
                    return new TranslatedInstance(known, table);
                }
            }
        }
        return add(Translator.translate(body, narrowDimensions, false), body);
    }

    /** Remembers a translation that has just been made of the instance. */
    TranslatedInstance add(Translator translator, Translatable body) throws DeviceException {
        Translation made = new Translation(translator);
        list(made);
        ObjectTable table = made.tableOf(body, null);
        if (table == null) {
            throw new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT,
                    "another thread changed the kernel's objects while it was being translated");
        }
        return new TranslatedInstance(made, table);
    }

    private synchronized void list(Translation translation) {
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
