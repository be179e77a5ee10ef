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
    private String origin;
    /** The redefinitions of those classes when their code was last compared. */
    private volatile int redefinitionsSeen;
    private volatile boolean outdated;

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

    /** Whether any class that was read has since been given other code. Cheap if not. */
    boolean isOutdated() {
        int redefinitions = Native.countRedefinitions(readClasses);
        if (!outdated && redefinitions != redefinitionsSeen) {
            if (!read.entrySet().stream().allMatch(old -> old.getValue().isCurrent(old.getKey()))) {
                outdated = true;
            }
            redefinitionsSeen = redefinitions;
        }
        return outdated;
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
            read.put(type(id), code);
            readClasses = read.keySet().toArray(new Class<?>[0]);
            origin = code.origin;
            return code.bytes;
        } catch (IOException | LinkageError | RuntimeException failure) {
            origin = failure instanceof IOException ? failure.getMessage() : failure.toString();
            return null;
        }
    }

    /** Where the last class that was read came from, or why it did not. */
    String origin() {
        return String.valueOf(origin);
    }
}
