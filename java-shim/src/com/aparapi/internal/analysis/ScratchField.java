package com.aparapi.internal.analysis;

import com.aparapi.Kernel;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** An array field in local or private memory: each group or work-item has an array of its own. */
public final class ScratchField {
    private static final int LOCAL = -1;

    final Field field;
    /** The number of elements of a private array, or LOCAL. */
    private final int length;

    private ScratchField(Field field, int length) {
        this.field = field;
        this.length = length;
        field.setAccessible(true);
    }

    /** The scratch fields that a class declares or inherits. Throws for a bad annotation. */
    static List<ScratchField> allOf(Class<?> type) {
        List<ScratchField> found = new ArrayList<>();
        for (Class<?> owner = type; owner != null && owner != Kernel.class;
                owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                ScratchField scratch = of(field);
                if (scratch != null) {
                    found.add(scratch);
                }
            }
        }
        return found;
    }

    private static ScratchField of(Field field) {
        if (!field.getType().isArray()) {
            return null;
        }
        boolean local = field.getName().endsWith(Kernel.LOCAL_SUFFIX)
                || field.isAnnotationPresent(Kernel.Local.class);
        Integer length = privateLength(field);
        if (length == null) {
            return local ? new ScratchField(field, LOCAL) : null;
        }
        if (local) {
            throw misuse(field, "is marked both local and private: choose one");
        }
        if (length < 1) {
            throw misuse(field, "is private, and needs a length of at least 1, not " + length);
        }
        return new ScratchField(field, length);
    }

    private static Integer privateLength(Field field) {
        Kernel.PrivateMemorySpace mark = field.getAnnotation(Kernel.PrivateMemorySpace.class);
        if (mark != null) {
            return mark.value();
        }
        int at = field.getName().lastIndexOf(Kernel.PRIVATE_SUFFIX);
        if (at < 0) {
            return null;
        }
        try {
            return Integer.valueOf(field.getName().substring(at + Kernel.PRIVATE_SUFFIX.length()));
        } catch (NumberFormatException e) {
            throw misuse(field, "needs its length after " + Kernel.PRIVATE_SUFFIX);
        }
    }

    boolean isLocal() {
        return length == LOCAL;
    }

    boolean isStatic() {
        return Modifier.isStatic(field.getModifiers());
    }

    /** Whether it leads to objects that {@link #newArray} cannot make anew. */
    boolean holdsObjects() {
        Class<?> element = field.getType();
        while (element.isArray()) {
            element = element.getComponentType();
        }
        return !element.isPrimitive() && element != AtomicInteger.class;
    }

    /** Whether this is private, and the kernel's Java array is longer than it may be. */
    boolean overflows(Kernel kernel) {
        Object array = isLocal() ? null : get(kernel);
        return array != null && Array.getLength(array) > length;
    }

    IllegalStateException overflow(Kernel kernel) {
        return misuse(field, "has " + Array.getLength(get(kernel)) + " elements, but its private"
                + " memory only " + length + ": raise that number, or shorten the array");
    }

    /** An array of zeros: as long as was declared if private, shaped as the kernel's if local. */
    public Object newArray(Kernel kernel) {
        return isLocal() ? blank(get(kernel))
                : Array.newInstance(field.getType().getComponentType(), length);
    }

    public void set(Kernel copy, Object array) {
        try {
            field.set(copy, array);
        } catch (IllegalAccessException e) {
            throw misuse(field, "cannot be given an array of its own: do not make it final");
        }
    }

    private Object get(Kernel kernel) {
        try {
            return field.get(kernel);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    /** Objects other than rows and atomic integers cannot be made here, and are kept. */
    private static Object blank(Object model) {
        if (model == null || !model.getClass().isArray()) {
            return model;
        }
        Class<?> element = model.getClass().getComponentType();
        Object array = Array.newInstance(element, Array.getLength(model));
        if (!element.isPrimitive()) {
            Object[] elements = (Object[]) array;
            for (int i = 0; i < elements.length; i++) {
                elements[i] = element == AtomicInteger.class
                        ? new AtomicInteger() : blank(((Object[]) model)[i]);
            }
        }
        return array;
    }

    private static IllegalStateException misuse(Field field, String problem) {
        return new IllegalStateException(
                field.getDeclaringClass().getName() + "." + field.getName() + " " + problem);
    }
}
