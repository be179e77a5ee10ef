package bc2cl.internal.residency;

import bc2cl.internal.classes.ClassFiles;
import bc2cl.internal.fields.BufferKind;
import bc2cl.internal.fields.HostField;
import bc2cl.internal.fields.Segments;
import bc2cl.internal.jni.NativeLibrary;
import bc2cl.internal.shape.IdentityQueue;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Finds the primitive arrays and the buffers that an object leads to. It follows the instance
 * fields of the program's classes, arrays, the JDK's collections and the values of its maps. It
 * stops at the JDK's other objects, since a thread or a logger leads to everything.
 */
public final class HeldArrays {
    private static final int FEW_OBJECTS = 1 << 14;
    private static final ClassValue<List<HostField>> REFERENCES = new References();
    private static final List<Object> STAND_IN = Collections.singletonList(new Object());

    private final IdentityQueue reached = new IdentityQueue();
    private final List<Object> rows = new ArrayList<>();
    private final int mostObjects;
    private boolean hasTooMany;

    private HeldArrays(int mostObjects) {
        this.mostObjects = mostObjects;
    }

    /**
     * A buffer is listed together with its {@link BufferKind#memoryOf memory}. Without the native
     * library no field can be read, and nothing is on a device, so one stand-in serves all objects.
     */
    public static List<Object> in(Object root) {
        return new HeldArrays(Integer.MAX_VALUE).walk(root);
    }

    /**
     * Likewise for the arrays of objects among these rows, but none if they lead to many objects.
     * Those are data for kernels to index, which stays as pools without the cost of naming it all.
     */
    public static List<Object> inFewObjects(List<Object> rows) {
        List<Object> roots = new ArrayList<>(rows);
        roots.removeIf(row -> !(row instanceof Object[]));
        return roots.isEmpty() ? roots : new HeldArrays(FEW_OBJECTS).walk(roots);
    }

    private List<Object> walk(Object root) {
        if (NativeLibrary.problem() != null) {
            return STAND_IN;
        }
        reach(root);
        for (int next = 0; next < reached.size() && !hasTooMany; next++) {
            visit(reached.object(next));
        }
        return hasTooMany ? Collections.emptyList() : rows;
    }

    private void visit(Object object) {
        Class<?> type = object.getClass();
        if (object instanceof Object[]) {
            reachAll((Object[]) object);
        } else if (type.isArray()) {
            rows.add(object);
        } else if (object instanceof Buffer) {
            rows.add(object);
            rows.addAll(BufferKind.memoryOf((Buffer) object));
        } else if (ClassFiles.isProgramClass(type)) {
            REFERENCES.get(type).forEach(field -> reach(field.getReference(object)));
            if (extendsWholeClass(type)) {
                visitAsTheJdks(object);
            }
        } else {
            visitAsTheJdks(object);
        }
    }

    /** As {@code ArrayList} is. With only an abstract base, the program's fields hold the data. */
    private static boolean extendsWholeClass(Class<?> type) {
        Class<?> base = type;
        while (ClassFiles.isProgramClass(base)) {
            base = base.getSuperclass();
        }
        return base != Object.class && !Modifier.isAbstract(base.getModifiers());
    }

    private void visitAsTheJdks(Object object) {
        if (object instanceof Collection) {
            reachAll(((Collection<?>) object).toArray());
        } else if (object instanceof Map) {
            reachAll(((Map<?, ?>) object).values().toArray());
        } else {
            reach(Segments.contentsOf(object));
        }
    }

    private void reachAll(Object[] elements) {
        hasTooMany |= elements.length > mostObjects;
        for (int i = 0; i < elements.length && !hasTooMany; i++) {
            reached.prefetch(elements, i);
            reach(elements[i]);
        }
    }

    private void reach(Object object) {
        if (object != null && reached.find(object) < 0) {
            reached.add(object, 0);
            hasTooMany |= reached.size() > mostObjects;
        }
    }

    private static final class References extends ClassValue<List<HostField>> {
        @Override
        protected List<HostField> computeValue(Class<?> type) {
            List<HostField> fields = new ArrayList<>();
            for (Class<?> owner = type; ClassFiles.isProgramClass(owner);
                    owner = owner.getSuperclass()) {
                for (Field field : declaredBy(owner)) {
                    if (!Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive()) {
                        fields.add(HostField.of(field, ClassFiles.descriptor(field.getType())));
                    }
                }
            }
            return fields;
        }

        /** None if the type of one is missing. Their arrays then travel with each call. */
        private static Field[] declaredBy(Class<?> owner) {
            try {
                return owner.getDeclaredFields();
            } catch (LinkageError missing) {
                return new Field[0];
            }
        }
    }
}
