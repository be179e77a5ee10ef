package bc2cl.internal.loops;

import bc2cl.FastMath;
import bc2cl.internal.bridge.Wrapper;
import com.aparapi.Kernel;

/** A kernel that calls a program's function, and goes by its name. */
abstract class FunctionKernel extends Kernel implements Wrapper {
    private final Class<?> functionClass;

    FunctionKernel(Object function) {
        functionClass = function.getClass();
    }

    /** What is remembered under a class of the JDK would keep this jar loaded for good. */
    @Override
    public final Class<?> subject() {
        return functionClass.getClassLoader() != null ? functionClass : getClass();
    }

    @Override
    public final String name() {
        return authorName().equals(functionClass.getName()) ? authorName()
                : "A lambda in " + authorName();
    }

    @Override
    public final boolean isFastMath() {
        try {
            return Class.forName(authorName(), false, functionClass.getClassLoader())
                    .isAnnotationPresent(FastMath.class);
        } catch (ClassNotFoundException | LinkageError hidden) {
            return false;
        }
    }

    @Override
    public String place(int[] ids) {
        return "";
    }

    /** Of the class in whose source the function is. */
    private String authorName() {
        return functionClass.getName().replaceFirst("\\$\\$Lambda.*", "");
    }
}
