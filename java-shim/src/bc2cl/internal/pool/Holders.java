package bc2cl.internal.pool;

import com.aparapi.Kernel;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the lambdas and other objects that a kernel holds, and that hold the kernel in turn. Their
 * code uses the kernel itself, whichever copy calls it.
 */
final class Holders {
    /** Such objects are found near the kernel. Whatever is large and far is its data. */
    private static final int MOST_OBJECTS = 64;
    private static final int MOST_ELEMENTS = 16;

    private static final ClassValue<List<Field>> REFERENCES = new ClassValue<List<Field>>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return referenceFields(type);
        }
    };

    private Holders() {
    }

    static Set<Class<?>> classesAround(Kernel kernel) {
        Set<Class<?>> holders = new HashSet<>();
        List<Object> objects = new ArrayList<>();
        objects.add(kernel);
        for (int next = 0; next < objects.size() && next < MOST_OBJECTS; next++) {
            Object object = objects.get(next);
            for (Object held : referencesIn(object)) {
                if (held == kernel && object != kernel && !(object instanceof Object[])) {
                    holders.add(object.getClass());
                } else if (held instanceof Object[] || held != null && held != kernel
                        && !REFERENCES.get(held.getClass()).isEmpty()) {
                    objects.add(held);
                }
            }
        }
        return holders;
    }

    private static List<Object> referencesIn(Object object) {
        List<Object> held = new ArrayList<>();
        if (object instanceof Object[]) {
            Object[] elements = (Object[]) object;
            for (int i = 0; i < Math.min(elements.length, MOST_ELEMENTS); i++) {
                held.add(elements[i]);
            }
        }
        REFERENCES.get(object.getClass()).forEach(field -> held.add(Fields.get(field, object)));
        return held;
    }

    private static List<Field> referenceFields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null && KernelClasses.isProgramClass(owner);
                owner = owner.getSuperclass()) {
            try {
                for (Field field : owner.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive()) {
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
