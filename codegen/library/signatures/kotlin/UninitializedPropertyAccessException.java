package kotlin;

/** What reading a lateinit property too early throws. */
public class UninitializedPropertyAccessException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UninitializedPropertyAccessException(String message) {
        super(message);
    }
}
