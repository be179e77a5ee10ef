package stress;

import java.lang.ref.Reference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Predicate;

/** Class loaders like those of an application server, which come and go. */
public final class Loaders {
    private Loaders() {
    }

    /** Defines its own copy of each class that it owns, from where the models came from. */
    public static URLClassLoader isolating(Predicate<String> owns, Class<?>... models) {
        URL[] places = new URL[models.length];
        for (int i = 0; i < models.length; i++) {
            places[i] = models[i].getProtectionDomain().getCodeSource().getLocation();
        }
        return new URLClassLoader(places, new ClassLoader(Loaders.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean link) throws ClassNotFoundException {
                if (owns.test(name)) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, link);
            }
        });
    }

    /** A class with the same code, that nothing has seen yet. */
    public static Class<?> copyOf(Class<?> model) {
        try {
            return isolating(model.getName()::equals, model).loadClass(model.getName());
        } catch (ClassNotFoundException missing) {
            throw new AssertionError(missing);
        }
    }

    /** Collects garbage until the referent has gone, and fails if it does not. */
    public static void awaitCollection(Reference<?> reference, String what) {
        for (int round = 0; reference.get() != null; round++) {
            if (round == 300) {
                throw new AssertionError(what + " is still reachable");
            }
            Heap.pause(round == 0 ? 0 : 100);
            System.gc();
        }
    }
}
