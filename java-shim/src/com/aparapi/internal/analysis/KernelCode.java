package com.aparapi.internal.analysis;

import bc2cl.internal.pool.NearbyObjects;
import com.aparapi.Kernel;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** An entry method of a kernel class, and what is known of it. Shared by all instances. */
public final class KernelCode {
    private static final int MAX_ANALYSES = 8;

    private static volatile ClassValue<Map<String, KernelCode>> known = newCache();
    private static volatile boolean remembering = true;

    private final Class<? extends Kernel> kernelClass;
    private final String entry;
    /** Null for {@code run}, which is called directly. */
    private final Method method;
    private final List<ScratchField> scratchFields;
    /** By the classes that {@link NearbyObjects#holders} finds. Only needed to run in Java. */
    private final Map<Set<Class<?>>, EntryAnalysis> analyses = new ConcurrentHashMap<>();
    private volatile MethodHandle handle;

    private KernelCode(Class<? extends Kernel> kernelClass, String entry) {
        this.kernelClass = kernelClass;
        this.entry = entry;
        method = entry.equals("run") ? null : findMethod();
        scratchFields = ScratchField.allOf(kernelClass);
    }

    /** Throws {@link IllegalArgumentException} if the class has no such entry method. */
    public static KernelCode of(Class<? extends Kernel> kernelClass, String entry) {
        if (entry == null) {
            throw new IllegalArgumentException("The entry point is null: name a method");
        }
        Map<String, KernelCode> entries = known.get(kernelClass);
        KernelCode code = entries.get(entry);
        if (code == null) {
            code = new KernelCode(kernelClass, entry);
            if (remembering) {
                entries.put(entry, code);
            }
        }
        return code;
    }

    public static void forgetAll() {
        known = newCache();
    }

    public static void setRemembering(boolean remember) {
        remembering = remember;
        forgetAll();
    }

    public static boolean isRemembering() {
        return remembering;
    }

    public String entry() {
        return entry;
    }

    /** Throws if a private array that the entry may use is longer in Java than was declared. */
    public void checkPrivateArrays(Kernel kernel) {
        for (ScratchField scratch : scratchFields) {
            if (scratch.overflows(kernel) && analyse(kernel).mayUse(scratch)) {
                throw scratch.overflow(kernel);
            }
        }
    }

    @Override
    public String toString() {
        return kernelClass.getName() + "." + entry;
    }

    public EntryAnalysis analyse(Kernel kernel) {
        if (method != null && handle == null) {
            handle = unreflect();
        }
        EntryAnalysis plain = analyse(Collections.emptySet());
        return plain.mayNeedHolders ? analyse(NearbyObjects.holders(kernel)) : plain;
    }

    private EntryAnalysis analyse(Set<Class<?>> holders) {
        EntryAnalysis analysis = analyses.get(holders);
        if (analysis == null || analysis.isOutdated()) {
            analysis = new EntryAnalysis(kernelClass, entry, scratchFields, holders);
            if (analyses.size() >= MAX_ANALYSES) {
                analyses.clear();
            }
            analyses.put(holders, analysis);
        }
        return analysis;
    }

    public boolean isRun() {
        return method == null;
    }

    /** Runs one work-item. Only after {@link #analyse}. */
    public void invoke(Kernel copy) throws Throwable {
        if (method == null) {
            copy.run();
        } else {
            handle.invokeExact(copy);
        }
    }

    private MethodHandle unreflect() {
        try {
            method.setAccessible(true);
            return MethodHandles.lookup().unreflect(method)
                    .asType(MethodType.methodType(void.class, Kernel.class));
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    private Method findMethod() {
        List<Method> methods = new ArrayList<>();
        for (Class<?> type = kernelClass; type != Kernel.class; type = type.getSuperclass()) {
            Collections.addAll(methods, type.getDeclaredMethods());
        }
        for (Method inherited : kernelClass.getMethods()) {
            if (inherited.isDefault()) {
                methods.add(inherited);
            }
        }
        // Of methods that differ only in their results, the void one is what a device runs.
        methods.sort(Comparator.comparing(candidate -> candidate.getReturnType() != void.class));
        Set<String> choices = new TreeSet<>();
        for (Method candidate : methods) {
            if (candidate.getParameterCount() == 0 && !candidate.isSynthetic()
                    && !Modifier.isStatic(candidate.getModifiers())) {
                if (candidate.getName().equals(entry)) {
                    return candidate;
                }
                choices.add(candidate.getName());
            }
        }
        throw new IllegalArgumentException(kernelClass.getName() + " has no entry point \"" + entry
                + "\": name one of its instance methods without parameters, " + choices);
    }

    private static ClassValue<Map<String, KernelCode>> newCache() {
        return new ClassValue<Map<String, KernelCode>>() {
            @Override
            protected Map<String, KernelCode> computeValue(Class<?> type) {
                return new ConcurrentHashMap<>();
            }
        };
    }
}
