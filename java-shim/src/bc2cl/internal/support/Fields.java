package bc2cl.internal.support;

import java.lang.reflect.Field;
import java.util.List;

/** Moves values between the copies of a kernel, through fields that have been made accessible. */
public final class Fields {
    private Fields() {
    }

    public static Object get(Field field, Object object) {
        try {
            return field.get(object);
        } catch (IllegalAccessException opened) {
            throw new AssertionError(opened);
        }
    }

    public static void swap(List<Field> fields, Object one, Object other) {
        for (Field field : fields) {
            Object value = get(field, one);
            set(field, one, get(field, other));
            set(field, other, value);
        }
    }

    /** Gives the target each value that a copy has now and did not have before. */
    public static void copyChanges(List<Field> fields, Object before, Object after, Object target) {
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            Object old = get(field, before);
            Object value = get(field, after);
            if (old != value && !(field.getType().isPrimitive() && old.equals(value))) {
                set(field, target, value);
            }
        }
    }

    private static void set(Field field, Object object, Object value) {
        try {
            field.set(object, value);
        } catch (IllegalAccessException opened) {
            throw new AssertionError(opened);
        }
    }
}
