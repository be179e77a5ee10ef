package bc2cl.internal.classes;

import bc2cl.internal.jni.Native;
import bc2cl.internal.jni.NativeLibrary;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The code that a class has now, as the JVM tells it. Agents, debuggers and JShell replace that in
 * place, so an answer is cached only until the class is next redefined.
 */
public final class LoadedClass {
    /** Bits of {@link Native#classStatus}. */
    static final int INITIALISED = 4;
    private static final int PREPARED = 2;
    private static final int FAILED = 8;

    private static final ClassValue<AtomicReference<LoadedClass>> LATEST = new Latest();
    /** The JDK's classes are never unloaded, so a value attached to one would keep this jar too. */
    private static final Map<Class<?>, AtomicReference<LoadedClass>> LATEST_OF_JDK =
            new ConcurrentHashMap<>();

    /**
     * The whole class file. If a retransforming agent has changed the class, the JVM asks that
     * agent again to make this, and so it need not be what is running.
     */
    final byte[] file;
    /** The {@link Outline} of the running code. Null if the class cannot be linked. */
    final byte[] outline;
    final int redefinitions;

    private LoadedClass(Class<?> type) throws IOException {
        redefinitions = redefinitions(type);
        outline = link(type) ? Outline.of(type) : null;
        if (!ClassFiles.isHidden(type)) {
            file = Native.loadedClassFile(type);
        } else if (type.isSynthetic() && type.getName().contains("$$Lambda")) {
            file = outline; // a lambda's class has nothing that an outline lacks
        } else {
            throw new IOException("the JVM does not reveal all of a hidden class; "
                    + "define it with a class loader or Lookup.defineClass");
        }
    }

    static LoadedClass of(Class<?> type) throws IOException {
        if ((Native.classStatus(type) & FAILED) != 0) {
            throw new IOException("its static initialiser has failed");
        }
        AtomicReference<LoadedClass> cache = cacheOf(type);
        LoadedClass latest = cache.get();
        if (latest == null || latest.redefinitions != redefinitions(type)) {
            latest = new LoadedClass(type);
            cache.set(latest);
        }
        return latest;
    }

    private static AtomicReference<LoadedClass> cacheOf(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        if (loader != null && loader != ClassLoader.getSystemClassLoader().getParent()) {
            return LATEST.get(type);
        }
        LATEST_OF_JDK.putIfAbsent(type, new AtomicReference<>());
        return LATEST_OF_JDK.get(type);
    }

    /**
     * A class file with the bytecodes of a class, though perhaps no handlers or annotations. Loads
     * no driver. Where the native library cannot tell, the class's resource has to do.
     */
    public static byte[] bytecodes(Class<?> type) throws IOException {
        if (NativeLibrary.problem() != null) {
            return ClassFiles.readResource(type);
        }
        try {
            link(type);
            return Outline.of(type);
        } catch (OutOfMemoryError ofNativeMemory) { // which may be why the kernel is in Java
            return ClassFiles.readResource(type);
        }
    }

    /** A number that grows whenever one of the classes, or a superclass, is redefined. */
    public static int redefinitions(Class<?>... classes) {
        return NativeLibrary.problem() == null ? Native.countRedefinitions(classes) : 0;
    }

    /** Reflection links a class without initialising it. Returns whether the class is linked. */
    private static boolean link(Class<?> type) throws IOException {
        try {
            if (!isLinked(type)) {
                type.getFields();
            }
            return isLinked(type);
        } catch (LinkageError invalidCodeOrMissingFieldType) {
            return isLinked(type);
        }
    }

    private static boolean isLinked(Class<?> type) throws IOException {
        return (Native.classStatus(type) & PREPARED) != 0;
    }

    private static final class Latest extends ClassValue<AtomicReference<LoadedClass>> {
        @Override
        protected AtomicReference<LoadedClass> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }
    }
}
