package fuzz.subject;

/** A kernel that writes none of its own fields, so that its work-items may share a thread. */
public abstract class MergeableSubject extends Subject {
    @Override
    protected final void note(int id, long value) {
        ownNotes[id] = ownNotes[id] * 31 + value;
    }

    @Override
    protected final long trace(int id) {
        return ownNotes[id];
    }
}
