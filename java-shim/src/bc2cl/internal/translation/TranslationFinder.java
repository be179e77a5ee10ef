package bc2cl.internal.translation;

import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.shape.ObjectTable;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;

/** Finds the translation for one object, starting from what it found the last time. */
public final class TranslationFinder {
    /** By entry method. */
    private final Map<String, LastCall> lastCalls = new HashMap<>();
    /** As {@link NdRange#narrowDimensions}. Until a range is known, it has one dimension. */
    private int narrowDimensions = 0b110;
    private final boolean lacksDouble;

    /** With {@code lacksDouble}, the translations are for devices that have no such type. */
    public TranslationFinder(boolean lacksDouble) {
        this.lacksDouble = lacksDouble;
    }

    private static final class LastCall {
        Translation translation;
        /** Not strong, as the program may drop its objects; soft if pools make it slow to find. */
        Reference<TranslatedInstance> instance;

        TranslatedInstance remember(TranslatedInstance found) {
            translation = found.translation;
            instance = found.table.shape.hasPools() ? new SoftReference<>(found)
                    : new WeakReference<>(found);
            return found;
        }
    }

    /**
     * The translation, which may be a refusal, for a range; a null range means one like the last.
     * With {@code needsDevice} the body will never run in Java and initialise the classes that it
     * needs, so they are initialised here.
     */
    public TranslatedInstance find(Translatable body, NdRange range, boolean needsDevice)
            throws DeviceException {
        if (range != null) {
            narrowDimensions = range.narrowDimensions();
        }
        LastCall last = lastCalls.computeIfAbsent(body.entry(), key -> new LastCall());
        TranslatedInstance instance = find(body, last);
        Translator translator = instance.translation.translator;
        if (!needsDevice || !translator.mayAwaitInitialisers()) {
            return instance;
        }
        return last.remember(cacheOf(body).add(body, narrowDimensions, true, Room.USUAL));
    }

    /** Like {@link #find} for the last range, with other than the usual room. */
    public TranslatedInstance findWithRoom(Translatable body, Room room) throws DeviceException {
        return cacheOf(body).find(body, narrowDimensions, room, null);
    }

    public void forget() {
        lastCalls.clear();
    }

    private TranslationCache cacheOf(Translatable body) {
        return TranslationCache.of(body.subject(), lacksDouble);
    }

    private TranslatedInstance find(Translatable body, LastCall last) throws DeviceException {
        TranslatedInstance old = last.instance != null ? last.instance.get() : null;
        boolean hasPools = old != null && old.table.shape.hasPools();
        if (old != null && !hasPools && old.table.isCurrent()
                && old.translation.translator.isValidFor(narrowDimensions)) {
            return old;
        }
        ObjectTable table = last.translation == null ? null
                : last.translation.reuse(body, narrowDimensions, hasPools ? old.table : null);
        return last.remember(table != null ? new TranslatedInstance(last.translation, table)
                : cacheOf(body).find(body, narrowDimensions, Room.USUAL, last.translation));
    }
}
