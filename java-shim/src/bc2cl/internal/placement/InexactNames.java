package bc2cl.internal.placement;

import bc2cl.internal.classes.ClassFiles;
import bc2cl.internal.classes.ConstantPool;
import bc2cl.internal.classes.Lambdas;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Guesses from names in class files whether a function's bits may depend on where it runs. Only a
 * translation can tell, but the first one takes 0.1 s, which most small calls are thus spared. A
 * wrong "no" leaves the call in Java.
 */
final class InexactNames {
    private static final int MOST_CLASSES = 16;
    /** The methods of {@link Math} whose specification leaves the last bits open. */
    private static final List<String> FUNCTIONS = Arrays.asList("sin", "cos", "tan", "asin", "acos",
            "atan", "atan2", "sinh", "cosh", "tanh", "exp", "expm1", "log", "log10", "log1p", "pow",
            "cbrt", "hypot");

    private static final ClassValue<Boolean> OF_HOST = new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> host) {
            try {
                return search(host);
            } catch (IOException | ClassNotFoundException | RuntimeException
                    | LinkageError unreadable) {
                return true;
            }
        }
    };

    private InexactNames() {
    }

    /** Looks in the class where the function was written, and in the nearest that it refers to. */
    static boolean appearNear(Class<?> function) {
        Class<?> host = Lambdas.hostOf(function);
        return ClassFiles.isProgramClass(host) && OF_HOST.get(host);
    }

    private static boolean search(Class<?> host) throws IOException, ClassNotFoundException {
        List<Class<?>> found = new ArrayList<>(Collections.singleton(host));
        for (int next = 0; next < found.size(); next++) {
            ConstantPool constants = new ConstantPool(new DataInputStream(
                    new ByteArrayInputStream(ClassFiles.readResource(found.get(next)))));
            if (constants.hasText("Lbc2cl/FastMath;") || constants.hasText("java/lang/Math")
                    && FUNCTIONS.stream().anyMatch(constants::hasText)) {
                return true;
            }
            for (int index : constants.targetsOf(ConstantPool.CLASS)) {
                String name = constants.text(index).replace('/', '.');
                if (found.size() < MOST_CLASSES && !name.startsWith("java.")) {
                    Class<?> type = Class.forName(name, false, found.get(next).getClassLoader());
                    if (ClassFiles.isProgramClass(type) && !found.contains(type)) {
                        found.add(type);
                    }
                }
            }
        }
        return false;
    }
}
