package bc2cl.internal.bridge;

import java.io.IOException;
import java.net.URL;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The code that a class has now. JShell and debuggers replace it in place, and so, with the same
 * code, does each request to the JVM for it: hence one answer is kept for all who ask.
 */
final class LoadedClass {
    private static final ClassValue<AtomicReference<LoadedClass>> LATEST = new Latest();

    final byte[] bytes;
    /** For messages. */
    final String origin;
    private final int redefinitions;

    private LoadedClass(Class<?> type, byte[] bytes, String origin) {
        this.bytes = bytes;
        this.origin = origin;
        redefinitions = ownRedefinitions(type);
    }

    static LoadedClass of(Class<?> type) throws IOException {
        LoadedClass latest = LATEST.get(type).get();
        if (latest == null || latest.redefinitions != ownRedefinitions(type)) {
            URL resource = redefinitions(type) == 0 ? ClassFiles.reliableResource(type) : null;
            latest = resource != null
                    ? new LoadedClass(type, ClassFiles.read(resource), resource.toString())
                    : new LoadedClass(type, ClassFiles.readFromJvm(type), "the running JVM");
            LATEST.get(type).set(latest);
        }
        return latest;
    }

    /** Whether the class still has this code. */
    boolean isCurrent(Class<?> type) {
        try {
            return Arrays.equals(bytes, of(type).bytes);
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** The JVM also counts each redefinition in all subclasses, whose code stays as it is. */
    private static int ownRedefinitions(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return redefinitions(type) - (parent != null ? redefinitions(parent) : 0);
    }

    private static int redefinitions(Class<?> type) {
        return Native.countRedefinitions(new Class<?>[] {type});
    }

    private static final class Latest extends ClassValue<AtomicReference<LoadedClass>> {
        @Override
        protected AtomicReference<LoadedClass> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }
    }
}
