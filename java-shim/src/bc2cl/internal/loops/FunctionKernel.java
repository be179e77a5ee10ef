package bc2cl.internal.loops;

import bc2cl.FastMath;
import bc2cl.internal.bridge.Wrapper;
import com.aparapi.Kernel;

/** A kernel that calls a program's function, and goes by its name. */
abstract class FunctionKernel extends Kernel implements Wrapper {
    private final Object function;
    private final Class<?> functionClass;

    FunctionKernel(Object function) {
        this.function = function;
        functionClass = function.getClass();
    }

    @Override
    public final Object function() {
        return function;
    }

    /** What is remembered under a class of the JDK would keep this jar loaded for good. */
    @Override
    public final Class<?> subject() {
        return functionClass.getClassLoader() != null ? functionClass : getClass();
    }

    @Override
    public final String name() {
        String author = Wrapper.authorName(functionClass);
        return author.equals(functionClass.getName()) ? author : "A lambda in " + author;
    }

    @Override
    public final boolean isFastMath() {
        return Wrapper.authorOf(functionClass).isAnnotationPresent(FastMath.class);
    }

    @Override
    public String place(int[] ids) {
        return "";
    }
}
