package bc2cl.internal.fields;

/**
 * Copies between one field of many objects and a column: an array with an element for each object.
 * Public because classes of other loaders implement it.
 */
public interface ColumnLoop {
    /** Handles the indices from {@code from} up to but not including {@code to}. */
    void copy(Object column, Object[] objects, int from, int to);
}
