package bc2cl.internal.fields;

/**
 * Makes the host's objects for those whose constructors have run on a device. Allocate them, set
 * their fields with {@link HostField}, and call {@link #finish} before storing them where the
 * program can see them.
 */
public final class NewObjects {
    private NewObjects() {}

    /** An instance on which no constructor has run. Initialises the class. */
    public static Object allocate(Class<?> type) {
        return RawHeap.allocate(type);
    }

    /**
     * Does what the end of a constructor does for final fields: a thread that finds an object
     * through a later store of this thread, even in a race, sees the fields that have been set.
     */
    public static void finish() {
        RawHeap.fence();
    }
}
