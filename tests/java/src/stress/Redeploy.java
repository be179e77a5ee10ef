package stress;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.util.function.IntUnaryOperator;

/**
 * Deploys and drops applications as a server does: first with the jar shared by all, and then with
 * two at a time that each bring their own copy of it. Given any argument, it waits for those too.
 */
public final class Redeploy {
    private Redeploy() {
    }

    /** Runs on the device and on the pool. */
    public static final class Application implements Runnable {
        @Override
        @SuppressWarnings("deprecation")
        public void run() {
            assertOnDevice(new Tally(1 << 15).advance(1).advance(2));
            int[] out = new int[4];
            IntUnaryOperator inverse = n -> 12 / n;
            Kernel kernel = new Kernel() {
                @Override
                public void run() {
                    localBarrier();
                    out[getGlobalId()] = inverse.applyAsInt(getGlobalId() + 1);
                }
            };
            assertOnDevice(kernel.execute(Range.create(4, 2)));
            kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
            kernel.execute(Range.create(4, 2));
            assertExact(new int[] {12, 6, 4, 3}, out, "out");
        }
    }

    public static void main(String[] arguments) throws Exception {
        Reference<ClassLoader> sharing = deploy(new Crew(), false);
        // The pool's threads were made for that application, and now serve another.
        while (sharing.get() != null && Heap.collections() < 100) {
            new Application().run();
            System.gc();
        }
        assertExact(null, sharing.get(), "the loader of an application");

        Crew crew = new Crew();
        Reference<ClassLoader> first = deploy(crew, true);
        Reference<ClassLoader> second = deploy(crew, true);
        crew.join();
        new Application().run();
        if (arguments.length > 0) { // this takes until the pool's idle threads have ended
            Loaders.awaitCollection(first, "the loader of the first copy");
            Loaders.awaitCollection(second, "the loader of the second copy");
            deploy(crew, true);
            crew.join();
        }
    }

    /** An application that shares the jar has ended when this returns. */
    private static Reference<ClassLoader> deploy(Crew crew, boolean ownJar) throws Exception {
        URLClassLoader loader = Loaders.isolating(
            name -> name.matches("(stress|support)\\..*")
                    || ownJar && name.matches("(bc2cl|com\\.aparapi)\\..*"),
                Redeploy.class, Kernel.class);
        crew.start((Runnable)
                loader.loadClass(Application.class.getName()).getConstructor().newInstance());
        if (!ownJar) {
            crew.join();
        }
        return new WeakReference<>(loader);
    }
}
