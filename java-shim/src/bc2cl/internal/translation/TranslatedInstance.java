package bc2cl.internal.translation;

import bc2cl.internal.shape.ObjectTable;

/** A kernel object as it is at one moment, with the translation that it fits. */
public final class TranslatedInstance {
    public final Translation translation;
    public final ObjectTable table;

    TranslatedInstance(Translation translation, ObjectTable table) {
        this.translation = translation;
        this.table = table;
    }
}
