package bc2cl.internal.pool;

import bc2cl.internal.classes.ClassFiles;
import java.io.IOException;
import java.lang.reflect.Constructor;

/**
 * Gives each hot function its own copy of some code of ours that calls it, such as a loop.
 *
 * <p>The JIT compiler inlines a call only where it has seen one or two classes, and one loop would
 * call every function of a program. So the code's class is defined once more for each hot function,
 * which is then inlined and vectorised as in a loop that was written for it.
 *
 * @param <T> a public interface of the code. Its class has no fields, and since a copy is in
 *     another loader, it uses only what is public
 */
public final class PrivateCopies<T> {
    /** About as many calls without inlining as take the time that defining a class does. */
    private static final long HOT_CALLS = 1 << 18;

    public final T shared;

    private final ClassValue<Use<T>> uses = new ClassValue<Use<T>>() {
        @Override
        protected Use<T> computeValue(Class<?> type) {
            return new Use<>();
        }
    };

    /** Of one function. A race only delays its copy, or makes two. */
    private static final class Use<T> {
        long calls;
        T own;
    }

    private static final class Loader extends ClassLoader {
        Loader(ClassLoader parent) {
            super(parent);
        }

        Class<?> defineAgain(Class<?> type) throws IOException {
            byte[] bytes = ClassFiles.readResource(type);
            return defineClass(type.getName(), bytes, 0, bytes.length);
        }
    }

    public PrivateCopies(T shared) {
        this.shared = shared;
    }

    /** The code for so many more calls of a function of this class. */
    public T of(Class<?> subject, long calls) {
        Use<T> use = uses.get(subject);
        T own = use.own;
        if (own == null) {
            use.calls += calls;
            if (use.calls < HOT_CALLS) {
                return shared;
            }
            own = copyOfShared();
            use.own = own;
        }
        return own;
    }

    /** The shared code itself, where this JVM allows no copy. */
    @SuppressWarnings("unchecked")
    private T copyOfShared() {
        try {
            Class<?> type = shared.getClass();
            Constructor<?> constructor =
                    new Loader(type.getClassLoader()).defineAgain(type).getDeclaredConstructor();
            constructor.setAccessible(true);
            return (T) constructor.newInstance();
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
            return shared;
        }
    }
}
