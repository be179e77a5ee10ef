package bc2cl.internal.pool;

import bc2cl.internal.builtins.AtomicsLock;
import bc2cl.internal.classes.ClassFiles;
import bc2cl.internal.classes.Initialisers;
import bc2cl.internal.classes.Lambdas;
import bc2cl.internal.support.Fields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/**
 * Searches the first few objects that a kernel or function refers to, breadth first. The search is
 * bounded, since each call in Java pays for it and the rest is most likely data.
 */
public final class NearbyObjects {
    private static final int MAX_OBJECTS = 64;
    private static final int MAX_ELEMENTS = 16;

    private static final ClassValue<List<Field>> REFERENCES = new ClassValue<List<Field>>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return fields(type, false);
        }
    };
    private static final ClassValue<List<Field>> STATIC_ATOMICS = new ClassValue<List<Field>>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> owner = type; owner != null; owner = enclosing(owner)) {
                fields.addAll(fields(owner, true));
            }
            return fields;
        }
    };

    private NearbyObjects() {
    }

    /**
     * The classes of the lambdas and other objects that a kernel holds, and that refer back to it.
     * Their code uses the original kernel, whichever copy calls it.
     */
    public static Set<Class<?>> holders(Object kernel) {
        Set<Class<?>> holders = new HashSet<>();
        walk(kernel, (object, held) -> {
            if (held == kernel && object != kernel && !(object instanceof Object[])) {
                holders.add(object.getClass());
            }
        });
        return holders;
    }

    /**
     * The names of the classes of a body's partner, and of the objects near that and near its root.
     * Most bodies have no partner, and hold nothing but numbers.
     */
    public static Set<String> classNames(PoolBody body) {
        if (body.partner() == null && REFERENCES.get(body.root().getClass()).isEmpty()) {
            return Collections.emptySet();
        }
        Set<String> names = new HashSet<>();
        BiConsumer<Object, Object> note = (object, held) -> names.add(held.getClass().getName());
        walk(body.root(), note);
        walk(new Object[] {body.partner()}, note);
        return names;
    }

    /** A lock for the atomic objects that a body's functions may use; null if none is found. */
    static AtomicsLock lockForAtomics(PoolBody body) {
        Class<?> type = body.root().getClass();
        if (body.partner() == null && STATIC_ATOMICS.get(type).isEmpty()
                && REFERENCES.get(type).isEmpty()) {
            return null; // as for most lambdas, whose shortest calls would feel the search
        }
        List<Object> atomics = new ArrayList<>();
        findAtomics(body.root(), atomics);
        if (body.partner() != null) {
            findAtomics(body.partner(), atomics);
        }
        atomics.removeIf(atomic -> atomic == null);
        AtomicsLock lock = atomics.isEmpty() ? null : AtomicsLock.inJava();
        for (Object atomic : atomics) {
            Object[] group = atomic instanceof Object[] ? (Object[]) atomic : new Object[] {atomic};
            lock.add(group, group.length, false);
        }
        return lock;
    }

    private static void findAtomics(Object root, List<Object> atomics) {
        for (Field field : STATIC_ATOMICS.get(root.getClass())) {
            if (Initialisers.hasRun(field.getDeclaringClass())) { // or reading it would run that
                atomics.add(Fields.get(field, null));
            }
        }
        walk(root, (object, held) -> {
            if (isAtomic(held.getClass())) {
                atomics.add(held);
            }
        });
    }

    /** Visits each reference near the root, as a pair of the holder and the object held. */
    private static void walk(Object root, BiConsumer<Object, Object> visitor) {
        List<Object> objects = new ArrayList<>();
        objects.add(root);
        for (int next = 0; next < objects.size() && next < MAX_OBJECTS; next++) {
            Object object = objects.get(next);
            for (Object held : referencesIn(object)) {
                visitor.accept(object, held);
                if (held instanceof Object[]
                        || held != root && !REFERENCES.get(held.getClass()).isEmpty()) {
                    objects.add(held);
                }
            }
        }
    }

    private static List<Object> referencesIn(Object object) {
        List<Object> held = new ArrayList<>();
        if (object instanceof Object[]) {
            Object[] elements = (Object[]) object;
            for (int i = 0; i < Math.min(elements.length, MAX_ELEMENTS); i++) {
                held.add(elements[i]);
            }
        }
        REFERENCES.get(object.getClass()).forEach(field -> held.add(Fields.get(field, object)));
        held.removeIf(reference -> reference == null);
        return held;
    }

    /** Whether a static field holds atomics, or any other leads to more than numbers. */
    private static boolean isOfInterest(Field field, boolean isStatic) {
        Class<?> type = field.getType();
        return Modifier.isStatic(field.getModifiers()) == isStatic && (isStatic ? isAtomic(type)
                : !(type.isArray() ? type.getComponentType() : type).isPrimitive());
    }

    /** Whether the type is an atomic integer or long, or an array of them. */
    private static boolean isAtomic(Class<?> type) {
        Class<?> element = type.isArray() ? type.getComponentType() : type;
        return AtomicInteger.class.isAssignableFrom(element)
                || AtomicLong.class.isAssignableFrom(element);
    }

    /** The class whose source contains this class or lambda, or null. */
    private static Class<?> enclosing(Class<?> type) {
        try {
            Class<?> host = Lambdas.hostOf(type);
            return host != type ? host : type.getEnclosingClass();
        } catch (LinkageError missing) {
            return null;
        }
    }

    private static List<Field> fields(Class<?> type, boolean areStatic) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null && ClassFiles.isProgramClass(owner);
                owner = owner.getSuperclass()) {
            try {
                for (Field field : owner.getDeclaredFields()) {
                    if (isOfInterest(field, areStatic)) {
                        field.setAccessible(true);
                        fields.add(field);
                    }
                }
            } catch (RuntimeException | LinkageError closedModuleOrMissingType) {
                break;
            }
        }
        return fields;
    }
}
