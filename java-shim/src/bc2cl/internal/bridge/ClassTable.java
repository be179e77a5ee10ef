package bc2cl.internal.bridge;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The classes of one translation, by number: the Java half of a {@code struct class_source}. */
final class ClassTable {
    private final List<Class<?>> classes = new ArrayList<>();
    private final Map<Class<?>, Integer> ids = new HashMap<>();
    private final Map<Class<?>, LoadedClass> read = new HashMap<>();
    private Class<?>[] readClasses = {};
    /** How often those had been redefined when they were read. */
    private int redefinitions;
    private String origin;

    ClassTable(Class<?> kernelClass) {
        id(kernelClass);
    }

    /** Null is 0. */
    int id(Class<?> type) {
        if (type == null) {
            return 0;
        }
        if (ids.putIfAbsent(type, classes.size() + 1) == null) {
            classes.add(type);
        }
        return ids.get(type);
    }

    Class<?> type(int id) {
        return id == 0 ? null : classes.get(id - 1);
    }

    /** Whether any class that was read has since been redefined. */
    boolean isOutdated() {
        return Native.countRedefinitions(readClasses) != redefinitions;
    }

    /** A class that keeps all of these loaded anyway, through its loader's parents; or null. */
    Class<?> youngest() {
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

    // Called by the native library

    int resolve(int from, String name) {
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

    String name(int id) {
        return ClassFiles.internalName(type(id));
    }

    /** Null on failure. */
    byte[] read(int id) {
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

    /** Of a class that has been read. Null if there is none, or the file is the same. */
    byte[] outline(int id) {
        LoadedClass code = read.get(type(id));
        return code.outline != code.file ? code.outline : null;
    }

    /** Where the last class that was read came from, or why it did not. */
    String origin() {
        return String.valueOf(origin);
    }
}
