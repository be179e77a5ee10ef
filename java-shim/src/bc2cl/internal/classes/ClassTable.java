package bc2cl.internal.classes;

import bc2cl.internal.jni.Callbacks;
import bc2cl.internal.jni.Native;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The classes of one translation, by the numbers that the translator knows them by. */
public final class ClassTable implements Callbacks.ClassSource {
    private final List<Class<?>> classes = new ArrayList<>();
    private final Map<Class<?>, Integer> ids = new HashMap<>();
    private final Map<Class<?>, LoadedClass> read = new HashMap<>();
    private Class<?>[] readClasses = {};
    /** How often those had been redefined when they were read. */
    private int redefinitions;
    private String origin;
    /** The classes whose initialisers had not run when the translator asked. */
    private final Set<Class<?>> pending = new HashSet<>();
    /** The JVM does not call these initialised while this thread is still initialising them. */
    private final Set<Class<?>> initialised = new HashSet<>();

    public ClassTable(Class<?> kernelClass) {
        id(kernelClass);
    }

    /** Null is 0. */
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

    /** Returns what the initialiser threw, or null. */
    public Error initialise(int id) {
        Error failure = Initialisers.runAhead(type(id));
        for (Class<?> type = type(id); type != null; type = type.getSuperclass()) {
            initialised.add(type);
        }
        pending.clear();
        return failure;
    }

    /** A class that keeps all of these loaded anyway, through its loader's parents; or null. */
    public Class<?> youngest() {
        Class<?> youngest = classes.get(0);
        for (Class<?> type : classes) {
            if (!outlives(type, youngest)) {
                if (!outlives(youngest, type)) {
                    return null;
                }
                youngest = type;
            }
        }
        return youngest;
    }

    private static boolean outlives(Class<?> elder, Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        while (loader != null && loader != elder.getClassLoader()) {
            loader = loader.getParent();
        }
        return loader == elder.getClassLoader();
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
    public String origin() {
        return String.valueOf(origin);
    }
}
