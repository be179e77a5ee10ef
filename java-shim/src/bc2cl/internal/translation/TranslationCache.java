package bc2cl.internal.translation;

import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.shape.ObjectTable;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The latest translations of one {@link Translatable#subject}, for the devices that have
 * {@code double} or for those that lack it.
 *
 * <p>A translation also refers to classes of other loaders, such as that of a lambda in a field,
 * and must not prevent their unloading. So the list here is weak, and the strong reference belongs
 * to whichever of its classes will be unloaded first. If that cannot be told, the translation lasts
 * only as long as a session uses it.
 */
final class TranslationCache {
    private static final int LIMIT = 32;

    private static final ClassValue<TranslationCache> WITH_DOUBLE = new OfClass(false);
    private static final ClassValue<TranslationCache> WITHOUT_DOUBLE = new OfClass(true);

    private final List<Reference<Translation>> newestFirst = new CopyOnWriteArrayList<>();
    /** The translations, of any subject, whose shortest-lived class is this cache's. */
    private final Collection<Translation> strongReferences = new CopyOnWriteArrayList<>();
    private final OptionalArrays optionalArrays = new OptionalArrays();
    private final boolean lacksDouble;

    private TranslationCache(boolean lacksDouble) {
        this.lacksDouble = lacksDouble;
    }

    static TranslationCache of(Class<?> subject, boolean lacksDouble) {
        return (lacksDouble ? WITHOUT_DOUBLE : WITH_DOUBLE).get(subject);
    }

    /**
     * Finds a translation that the instance fits, other than {@code tried}, or makes one. No lock
     * is held meanwhile, since translating runs class loaders and static initialisers.
     */
    TranslatedInstance find(Translatable body, int narrowDimensions, Room room, Translation tried)
            throws DeviceException {
        for (Reference<Translation> listed : newestFirst) {
            Translation known = listed.get();
            if (known != null && known != tried && known.translator.room.isSameAs(room)
                    && known.isOf(body.instance().getClass(), body.entry())) {
                ObjectTable table = known.reuse(body, narrowDimensions, null);
                if (table != null) {
                    return new TranslatedInstance(known, table);
                }
            }
        }
        return add(body, narrowDimensions, false, room);
    }

    /** Translates the instance, and caches the result. */
    TranslatedInstance add(Translatable body, int narrowDimensions, boolean initialisesEarly,
            Room room) throws DeviceException {
        Translation made = new Translation(Translator.translate(body, narrowDimensions, lacksDouble,
                initialisesEarly, room, true, Collections.emptySet()));
        ObjectTable table = made.translator.shape.isGuess ? made.tableOf(body, null) : null;
        if (table == null && made.translator.shape.isGuess) {
            made = new Translation(Translator.translate(body, narrowDimensions, lacksDouble,
                    initialisesEarly, room, false, Collections.emptySet()));
        }
        Set<String> optional = optionalArrays.after(made.translator.shape);
        if (!optional.isEmpty() && made.translator.refusal == null) {
            Translator general = Translator.translate(body, narrowDimensions, lacksDouble,
                    initialisesEarly, room, false, optional);
            // Code that a null has kept out of reach so far may be refused.
            if (general.refusal == null) {
                made = new Translation(general);
                table = null;
            }
        }
        insert(made);
        table = table != null ? table : made.tableOf(body, null);
        if (table == null) {
            throw new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT,
                    "another thread changed the kernel's objects while it was being translated");
        }
        return new TranslatedInstance(made, table);
    }

    private synchronized void insert(Translation translation) {
        newestFirst.removeIf(listed -> listed.get() == null);
        newestFirst.add(0, new WeakReference<>(translation));
        strongReferencesFor(translation).add(translation);
        Translation oldest = newestFirst.size() > LIMIT ? newestFirst.remove(LIMIT).get() : null;
        if (oldest != null) {
            strongReferencesFor(oldest).remove(oldest);
        }
    }

    private Collection<Translation> strongReferencesFor(Translation translation) {
        Class<?> shortestLived = translation.translator.classes.shortestLived();
        return shortestLived != null ? of(shortestLived, lacksDouble).strongReferences
                : new ArrayList<>();
    }

    private static final class OfClass extends ClassValue<TranslationCache> {
        private final boolean lacksDouble;

        OfClass(boolean lacksDouble) {
            this.lacksDouble = lacksDouble;
        }

        @Override
        protected TranslationCache computeValue(Class<?> type) {
            return new TranslationCache(lacksDouble);
        }
    }
}
