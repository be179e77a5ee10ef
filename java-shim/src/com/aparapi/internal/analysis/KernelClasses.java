package com.aparapi.internal.analysis;

import bc2cl.internal.classes.ClassFiles;
import bc2cl.internal.classes.LoadedClass;
import com.aparapi.Kernel;
import com.aparapi.internal.analysis.ClassScan.Member;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A kernel's own classes and interfaces, and the others that have been read on its account. */
final class KernelClasses {
    /** Keeps a call into a large library from having all of that read. */
    private static final int MAX_CLASSES = 64;

    private final Class<? extends Kernel> kernelClass;
    /** By internal name, superclasses before interfaces. */
    private final Map<String, Class<?>> own = new LinkedHashMap<>();
    /** Null for a class that cannot be read. */
    private final Map<Class<?>, ClassScan> scans = new HashMap<>();
    private Class<?>[] read = {};
    private int redefinitions;

    KernelClasses(Class<? extends Kernel> kernelClass) throws IOException {
        this.kernelClass = kernelClass;
        supertypes(kernelClass).forEach(type -> own.put(ClassFiles.internalName(type), type));
        for (Class<?> type = kernelClass; type != Kernel.class; type = type.getSuperclass()) {
            require(type);
        }
    }

    static boolean isKernelMethod(String name) {
        return Arrays.stream(Kernel.class.getDeclaredMethods())
                .anyMatch(method -> method.getName().equals(name));
    }

    /** Whether a supertype of its class, other than Object, has a method of the same name. */
    static boolean mayOverride(MethodScan method) {
        try {
            return supertypes(method.owner.type).stream().skip(1)
                    .filter(type -> type != Object.class)
                    .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                    .anyMatch(other -> other.getName().equals(method.name));
        } catch (LinkageError missingType) {
            return true;
        }
    }

    /** Whether any class that was read has since been redefined. */
    boolean isOutdated() {
        return LoadedClass.redefinitions(read) != redefinitions;
    }

    boolean isOwn(String name) {
        return own.containsKey(name);
    }

    boolean isOwn(Class<?> type) {
        return type.isAssignableFrom(kernelClass);
    }

    /** Whether the descriptors name a type that the kernel has. */
    boolean mayBeKernel(String descriptors) {
        return own.keySet().stream().anyMatch(type -> descriptors.contains("L" + type + ";"));
    }

    /** The methods of the kernel's class and its superclasses. */
    Stream<MethodScan> ownMethods() {
        return own.values().stream().filter(type -> !type.isInterface()).map(scans::get)
                .filter(scan -> scan != null).flatMap(scan -> scan.methods.values().stream());
    }

    /** Throws if the class cannot be read. */
    ClassScan require(Class<?> type) throws IOException {
        if (scans.get(type) == null) {
            int count = LoadedClass.redefinitions(type);
            scans.put(type, new ClassScan(type));
            read = Arrays.copyOf(read, read.length + 1);
            read[read.length - 1] = type;
            redefinitions += count;
        }
        return scans.get(type);
    }

    /** The class that a method's code means by a name, or null. */
    Class<?> resolve(MethodScan user, String name) {
        try {
            ClassLoader loader = user.owner.type.getClassLoader();
            return isOwn(name) ? own.get(name)
                    : Class.forName(name.replace('/', '.'), false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
            return null; // then the code that names it cannot run either
        }
    }

    /** The field of the kernel's classes that code means, or null. */
    Field field(Member member) {
        for (Class<?> type = own.get(member.owner); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(member.name)
                        && ClassFiles.descriptor(field.getType()).equals(member.descriptor)) {
                    return field;
                }
            }
        }
        return null;
    }

    /** The entry method, or null if it cannot be read. */
    MethodScan entry(String name) {
        MethodScan entry = find(kernelClass, name + "()V");
        return entry != null ? entry : ownMethods()
                .filter(method -> method.name.equals(name) && method.descriptor.startsWith("()"))
                .findFirst().orElse(null);
    }

    /** What a call runs on the kernel, or else the method that it names. Null if not read. */
    MethodScan callee(MethodScan caller, Member member, boolean isVirtual) {
        Class<?> owner = member.owner.isEmpty() || member.owner.startsWith("java/")
                && !isOwn(member.owner) ? null : resolve(caller, member.owner);
        MethodScan named = owner != null ? find(owner, member.signature()) : null;
        boolean isBound =
                named != null && (named.flags & (Modifier.PRIVATE | Modifier.STATIC)) != 0;
        return isVirtual && !isBound && isOwn(member.owner)
                ? find(kernelClass, member.signature()) : named;
    }

    private MethodScan find(Class<?> owner, String signature) {
        for (Class<?> type : supertypes(owner)) {
            ClassScan scan = tryScan(type);
            MethodScan method = scan != null ? scan.methods.get(signature) : null;
            if (method != null && !Modifier.isAbstract(method.flags)) {
                return method;
            }
        }
        return null;
    }

    private ClassScan tryScan(Class<?> type) {
        if (!scans.containsKey(type) && scans.size() < MAX_CLASSES
                && ClassFiles.isProgramClass(type)) {
            try {
                require(type);
            } catch (IOException unreadable) {
                scans.put(type, null);
            }
        }
        return scans.get(type);
    }

    /** The class, its superclasses, and then their interfaces. */
    private static List<Class<?>> supertypes(Class<?> type) {
        List<Class<?>> types = new ArrayList<>();
        for (Class<?> above = type; above != null; above = above.getSuperclass()) {
            types.add(above);
        }
        for (int next = 0; next < types.size(); next++) {
            for (Class<?> implemented : types.get(next).getInterfaces()) {
                if (!types.contains(implemented)) {
                    types.add(implemented);
                }
            }
        }
        return types;
    }
}
