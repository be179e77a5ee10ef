package bc2cl.internal.loops;

/** Code that takes two indices. */
public interface Code2 {
    void accept(int first, int second);
}
