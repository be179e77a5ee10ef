package fuzz.subject;

/** As {@link MergeableSubject}, but its notes read nothing, so a work-item may repeat them. */
public abstract class StoringSubject extends Subject {
    @Override
    protected final void note(int id, long value) {
        store(id, (int) (value * 0x9E3779B97F4A7C15L >>> 32), value);
    }

    @Override
    protected final long trace(int id) {
        return id + 1;
    }
}
