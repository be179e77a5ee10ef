package bc2cl.internal.marshal;

/** How far a call has a resident array to itself, which can spare marks and an upload. */
public enum Claim {
    /** Only the elements that the kernel stores may be written back. */
    NONE,
    /** Every element is to be overwritten, so any may be written back. */
    WHOLE,
    /** Likewise, and what the array holds so far means nothing, even if the call fails. */
    BLANK
}
