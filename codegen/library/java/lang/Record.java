package java.lang;

/** The superclass of records. */
public abstract class Record {
    protected Record() {}

    public abstract boolean equals(Object other);

    public abstract int hashCode();
}
