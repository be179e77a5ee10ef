package bc2cl.internal.translation;

import bc2cl.internal.shape.ObjectTable;

/** The objects that an instance reaches at one moment, and the translation that they fit. */
public final class TranslatedInstance {
    public final Translation translation;
    public final ObjectTable table;

    TranslatedInstance(Translation translation, ObjectTable table) {
        this.translation = translation;
        this.table = table;
    }
}
