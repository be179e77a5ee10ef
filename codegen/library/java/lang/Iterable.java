package java.lang;

/** What a for-each loop takes; only the program's own classes implement it here. */
public interface Iterable<T> {
    java.util.Iterator<T> iterator();
}
