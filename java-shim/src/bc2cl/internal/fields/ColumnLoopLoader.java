package bc2cl.internal.fields;

import bc2cl.internal.classes.ClassFiles;
import bc2cl.internal.support.Primitive;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.function.Supplier;

/** Defines one copy of {@link ColumnLoopTemplate}, and hands it the step that it repeats. */
final class ColumnLoopLoader extends ClassLoader implements Supplier<MethodHandle> {
    private static final MethodType STEP =
            MethodType.methodType(void.class, Object.class, int.class, Object.class);

    private final MethodHandle step;

    private ColumnLoopLoader(MethodHandle step) {
        super(ColumnLoop.class.getClassLoader());
        this.step = step.asType(STEP);
    }

    /** {@code column[i] = object.field}, for an accessible field. Null if it cannot be made. */
    static ColumnLoop gather(Field field) {
        try {
            MethodHandle store = MethodHandles.arrayElementSetter(columnType(field));
            MethodHandle get = MethodHandles.lookup().unreflectGetter(field);
            return new ColumnLoopLoader(MethodHandles.filterArguments(store, 2, get)).define();
        } catch (ReflectiveOperationException | IOException | SecurityException failure) {
            return null;
        }
    }

    /** {@code object.field = column[i]}, for an accessible field. Null if it cannot be made. */
    static ColumnLoop scatter(Field field) {
        try {
            MethodHandle load = MethodHandles.arrayElementGetter(columnType(field));
            MethodHandle set = MethodHandles.lookup().unreflectSetter(field);
            MethodHandle objectFirst = MethodHandles.collectArguments(set, 1, load).asType(
                    MethodType.methodType(void.class, Object.class, Object.class, int.class));
            return new ColumnLoopLoader(MethodHandles.permuteArguments(objectFirst, STEP, 2, 0, 1))
                    .define();
        } catch (ReflectiveOperationException | IOException | SecurityException failure) {
            return null;
        }
    }

    @Override
    public MethodHandle get() {
        return step;
    }

    private static Class<?> columnType(Field field) {
        return Primitive.of(field.getType()).arrayType;
    }

    private ColumnLoop define() throws ReflectiveOperationException, IOException {
        byte[] bytes = ClassFiles.readResource(ColumnLoopTemplate.class);
        Constructor<?> constructor =
                defineClass(null, bytes, 0, bytes.length).getDeclaredConstructor();
        constructor.setAccessible(true);
        return (ColumnLoop) constructor.newInstance();
    }
}
