package bc2cl.internal.fields;

import java.lang.invoke.MethodHandle;
import java.util.function.Supplier;

/**
 * The loop that {@link ColumnLoopLoader} defines anew for each field. The JIT inlines a method
 * handle only if it is a constant, so each copy runs as if it had been written for its field.
 */
final class ColumnLoopTemplate implements ColumnLoop {
    private static final MethodHandle STEP =
            (MethodHandle) ((Supplier<?>) ColumnLoopTemplate.class.getClassLoader()).get();

    @Override
    public void copy(Object column, Object[] objects, int from, int to) {
        try {
            for (int i = from; i < to; i++) {
                STEP.invokeExact(column, i, objects[i]);
            }
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new AssertionError(checked);
        }
    }
}
