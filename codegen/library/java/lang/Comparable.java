package java.lang;

/** A natural order. */
public interface Comparable<T> {
    int compareTo(T other);
}
