package bc2cl.internal.pool;

import bc2cl.internal.classes.ClassFiles;
import java.io.IOException;
import java.lang.reflect.Constructor;

/**
 * Gives each hot function a loop of its own.
 *
 * <p>The JIT compiler inlines a call only where it has seen one or two classes, and one loop would
 * call every function of a program. So the loop's class is defined once more for each hot function,
 * which is then inlined and vectorised as in a loop that was written for it.
 */
public final class PrivateLoops {
    /** About as many calls without inlining as take the time that defining a class does. */
    private static final long HOT_CALLS = 1 << 18;

    private final RowLoop shared;
    private final ClassValue<Use> uses = new ClassValue<Use>() {
        @Override
        protected Use computeValue(Class<?> type) {
            return new Use();
        }
    };

    /**
     * Calls a function for some ids of dimension 0, and moves the work-item to each. The class has
     * no fields, and since a copy is in another loader, it uses only what is public.
     */
    public interface RowLoop {
        void run(Object function, WorkItem item, int from, int to);
    }

    /** Of one function. A race only delays its loop, or makes two. */
    private static final class Use {
        long calls;
        RowLoop own;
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

    public PrivateLoops(RowLoop shared) {
        this.shared = shared;
    }

    /** The loop for so many more calls of a function of this class. */
    public RowLoop loopFor(Class<?> subject, long calls) {
        Use use = uses.get(subject);
        RowLoop own = use.own;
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

    /** The shared loop itself, where this JVM allows no copy. */
    private RowLoop copyOfShared() {
        try {
            Class<?> type = shared.getClass();
            Constructor<?> constructor =
                    new Loader(type.getClassLoader()).defineAgain(type).getDeclaredConstructor();
            constructor.setAccessible(true);
            return (RowLoop) constructor.newInstance();
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
            return shared;
        }
    }
}
