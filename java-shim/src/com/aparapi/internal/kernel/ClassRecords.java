package com.aparapi.internal.kernel;

import bc2cl.internal.classes.Lambdas;
import com.aparapi.Kernel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** A manager's preferences and profile for each class of kernel, or of function. */
final class ClassRecords extends ClassValue<ClassRecords.Entry> {
    private final KernelManager manager;
    private final boolean areOfKernels;
    private final Set<Class<?>> known =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    static final class Entry {
        final KernelPreferences preferences;
        final KernelProfile profile;

        private Entry(KernelPreferences preferences, KernelProfile profile) {
            this.preferences = preferences;
            this.profile = profile;
        }
    }

    ClassRecords(KernelManager manager, boolean areOfKernels) {
        this.manager = manager;
        this.areOfKernels = areOfKernels;
    }

    /** The entries of the classes that are still loaded, sorted by name. */
    List<Entry> all() {
        List<Class<?>> types = new ArrayList<>(known);
        types.sort(Comparator.comparing(Class::getName));
        List<Entry> all = new ArrayList<>();
        types.forEach(type -> all.add(get(type)));
        return all;
    }

    @Override
    protected Entry computeValue(Class<?> type) {
        known.add(type);
        Class<? extends Kernel> kernelClass = areOfKernels ? type.asSubclass(Kernel.class) : null;
        return new Entry(new KernelPreferences(manager, kernelClass),
                new KernelProfile(kernelClass, Lambdas.describe(type)));
    }
}
