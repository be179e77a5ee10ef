package bc2cl.internal.classes;

import bc2cl.internal.jni.Callbacks;
import bc2cl.internal.jni.Native;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The classes of one translation, with the ids by which the native translator knows them. */
public final class ClassTable implements Callbacks.ClassSource {
    private final List<Class<?>> classes = new ArrayList<>();
    private final Map<Class<?>, Integer> ids = new HashMap<>();
    private final Map<Class<?>, LoadedClass> read = new HashMap<>();
    private Class<?>[] readClasses = {};
    /** How often the classes that were read had been redefined by then. */
    private int redefinitions;
    private String origin;
    /** The classes whose initialisers had not run when the translator asked. */
    private final Set<Class<?>> pending = new HashSet<>();
    /** Those that {@link #initialise} ran, which the JVM may not yet report as initialised. */
    private final Set<Class<?>> initialised = new HashSet<>();

    public ClassTable(Class<?> kernelClass) {
        id(kernelClass);
    }

    /** Gives the class an id if it has none. The id of null is 0. */
    public int id(Class<?> type) {
        if (type == null) {
            return 0;
        }
        if (ids.putIfAbsent(type, classes.size() + 1) == null) {
            classes.add(type);
        }
        return ids.get(type);
    }

    public Class<?> type(int id) {
        return id == 0 ? null : classes.get(id - 1);
    }

    /** Whether any class that was read has since been redefined. */
    public boolean isOutdated() {
        return Native.countRedefinitions(readClasses) != redefinitions;
    }

    /** Whether any class has been initialised since the translator was told that it was not. */
    public boolean hasNewlyInitialised() {
        for (Class<?> type : pending) {
            if (Initialisers.hasRun(type)) {
                return true;
            }
        }
        return false;
    }

    /** Initialises a class. Returns what its initialiser threw, or null. */
    public Error initialise(int id) {
        Error failure = Initialisers.runEarly(type(id));
        for (Class<?> type = type(id); type != null; type = type.getSuperclass()) {
            initialised.add(type);
        }
        pending.clear();
        return failure;
    }

    /** One of the classes whose loader has all the others' loaders among its parents; or null. */
    public Class<?> shortestLived() {
        Class<?> shortestLived = classes.get(0);
        for (Class<?> type : classes) {
            if (!outlives(type, shortestLived)) {
                if (!outlives(shortestLived, type)) {
                    return null;
                }
                shortestLived = type;
            }
        }
        return shortestLived;
    }

    private static boolean outlives(Class<?> other, Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        while (loader != null && loader != other.getClassLoader()) {
            loader = loader.getParent();
        }
        return loader == other.getClassLoader();
    }

    @Override
    public int resolve(int from, String name) {
        Class<?> user = from == 0 ? classes.get(0) : type(from);
        if (ClassFiles.isHidden(user) && name.equals(ClassFiles.internalName(user))) {
            return id(user);
        }
        try {
            return id(Class.forName(name.replace('/', '.'), false, user.getClassLoader()));
        } catch (ClassNotFoundException | LinkageError | RuntimeException missing) {
            return 0;
        }
    }

    @Override
    public String name(int id) {
        return ClassFiles.internalName(type(id));
    }

    @Override
    public byte[] read(int id) {
        try {
            LoadedClass code = LoadedClass.of(type(id));
            if (read.put(type(id), code) == null) {
                readClasses = read.keySet().toArray(new Class<?>[0]);
                redefinitions += code.redefinitions;
            }
            origin = type(id).getName();
            return code.file;
        } catch (IOException | LinkageError | RuntimeException failure) {
            origin = failure instanceof IOException ? failure.getMessage() : failure.toString();
            return null;
        }
    }

    @Override
    public byte[] outline(int id) {
        LoadedClass code = read.get(type(id));
        return code.outline != code.file ? code.outline : null;
    }

    @Override
    public int isPending(int id) {
        Class<?> type = type(id);
        if (initialised.contains(type) || Initialisers.hasRun(type)
                || Initialisers.isRunning(type)) {
            return 0;
        }
        pending.add(type);
        return 1;
    }

    @Override
    public long[] constant(int id, String name, String descriptor) {
        Class<?> type = type(id);
        if (!Initialisers.hasRun(type)) {
            return null;
        }
        Field field = Native.findField(type, name, descriptor, true);
        return new long[] {Native.getStaticBits(field, type, descriptor.charAt(0))};
    }

    @Override
    public String origin() {
        return String.valueOf(origin);
    }
}
