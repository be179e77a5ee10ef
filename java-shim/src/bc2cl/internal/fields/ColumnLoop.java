package bc2cl.internal.fields;

/** Copies between a field of objects and an array. Public since other loaders implement it. */
public interface ColumnLoop {
    /** Handles the indices from {@code from} up to but not including {@code to}. */
    void copy(Object column, Object[] objects, int from, int to);
}
