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

/** What all instances of one shape share: the translator's answer, and what calls have learnt. */
public final class Translation {
    public final Translator translator;
    /**
     * Lets a new instance inherit an old one's pools. It holds a user's objects, so it is weak,
     * except for a temporary instance, which cannot keep the table until its next call.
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

    /** What a layer above keeps with this translation under a key, made at its first use. */
    public <T> T attachment(Object key, Class<T> type, Supplier<T> maker) {
        return type.cast(attachments.computeIfAbsent(key, absent -> maker.get()));
    }

    /** Like {@link #tableOf}, for a translation that was made some time ago. */
    ObjectTable reuse(Translatable body, int narrowDimensions, ObjectTable hint)
            throws DeviceException {
        return translator.isValidFor(narrowDimensions) ? tableOf(body, hint) : null;
    }

    /** Null if this is not the translation for the instance. The hint may be null. */
    ObjectTable tableOf(Translatable body, ObjectTable hint) throws DeviceException {
        Object kernel = body.instance();
        Shape shape = translator.shape;
        if (!shape.hasPools()) {
            return ObjectTableBuilder.build(shape, translator.tagBits, kernel);
        }
        ObjectTable known = hint != null ? hint : lastTable.get();
        ObjectTable table = known != null ? known.refresh(kernel) : null;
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
