package bc2cl.internal.calls;

/** Takes a number for a key or a bin. */
public interface Sink {
    void accept(int key, long number);
}
