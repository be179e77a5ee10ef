package kotlin.jvm.internal;

import java.util.Objects;

/** Kotlin's null checks, without the editing of stack traces that the real ones do. */
public class Intrinsics {
    private Intrinsics() {}

    public static void checkNotNull(Object object) {
        Objects.requireNonNull(object);
    }

    public static void checkNotNull(Object object, String message) {
        Objects.requireNonNull(object, message);
    }

    public static void checkNotNullParameter(Object value, String name) {
        if (value == null) {
            throw new NullPointerException("Parameter specified as non-null is null: " + name);
        }
    }

    public static void checkNotNullExpressionValue(Object value, String expression) {
        if (value == null) {
            throw new NullPointerException(expression + " must not be null");
        }
    }

    public static void checkParameterIsNotNull(Object value, String name) {
        if (value == null) {
            throw new IllegalArgumentException("Parameter specified as non-null is null: " + name);
        }
    }

    public static void checkExpressionValueIsNotNull(Object value, String expression) {
        if (value == null) {
            throw new IllegalStateException(expression + " must not be null");
        }
    }

    public static void throwUninitializedPropertyAccessException(String name) {
        throw new kotlin.UninitializedPropertyAccessException(
                "lateinit property " + name + " has not been initialized");
    }

    public static boolean areEqual(Object a, Object b) {
        return a == null ? b == null : a.equals(b);
    }

    private static <T extends Throwable> T sanitizeStackTrace(T throwable) {
        return throwable;
    }
}
