package bc2cl.internal.translation;

import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.shape.ObjectTableBuilder;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.shape.ShapeFinder;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What all instances of one shape share: the translator's result, and data that calls reuse. */
public final class Translation {
    public final Translator translator;
    /**
     * Spares a new instance the walk over object pools that it shares with the last. The table
     * holds the program's objects, so the reference is weak; or soft if the instance is temporary,
     * since nothing else would then hold the table until the next call.
     */
    private volatile Reference<ObjectTable> lastTable = new WeakReference<>(null);
    private final Map<Object, Object> attachments = new ConcurrentHashMap<>();

    Translation(Translator translator) {
        this.translator = translator;
    }

    boolean isOf(Class<?> kernelClass, String entry) {
        return translator.entry.equals(entry)
                && translator.shape.nodes.get(Shape.KERNEL).type == kernelClass;
    }

    /** The value that another package stores here under a key, made at its first use. */
    public <T> T attachment(Object key, Class<T> type, Supplier<T> maker) {
        return type.cast(attachments.computeIfAbsent(key, absent -> maker.get()));
    }

    /** Like {@link #tableOf}, but also null if the translation is outdated or for other ranges. */
    ObjectTable reuse(Translatable body, int narrowDimensions, ObjectTable previous)
            throws DeviceException {
        return translator.isValidFor(narrowDimensions) ? tableOf(body, previous) : null;
    }

    /** Null if the instance does not fit. The table of its previous call may be null. */
    ObjectTable tableOf(Translatable body, ObjectTable previous) throws DeviceException {
        Object kernel = body.instance();
        Shape shape = translator.shape;
        if (!shape.hasPools()) {
            return ObjectTableBuilder.build(shape, translator.tagBits, kernel);
        }
        ObjectTable old = previous != null ? previous : lastTable.get();
        ObjectTable table = old != null ? old.refresh(kernel) : null;
        if (table == null) {
            table = ObjectTableBuilder.build(shape, translator.tagBits, kernel);
            if (table == null || !refusalApplies(kernel)) {
                return null;
            }
        }
        lastTable = body.isTemporary() ? new SoftReference<>(table) : new WeakReference<>(table);
        return table;
    }

    /** An instance that fits the pools may have a more precise shape, which is not refused. */
    private boolean refusalApplies(Object kernel) {
        return translator.refusal == null
                || ShapeFinder.find(kernel, translator.followed).sameAs(translator.shape);
    }
}
