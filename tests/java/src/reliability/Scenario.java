package reliability;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import com.aparapi.opencl.OpenCL;
import java.util.Arrays;
import java.util.stream.IntStream;
import stress.Loaders;
import stress.Tally;

/** Something that a program does, in the course of which the driver will fail. */
enum Scenario {
    /** A class that has never run: translation, a build from the disk cache, the first buffers. */
    FIRST_RUN {
        @Override
        Tally make() {
            try {
                return (Tally) Loaders.copyOf(Newcomer.class).getConstructor().newInstance();
            } catch (ReflectiveOperationException broken) {
                throw new AssertionError(broken);
            }
        }

        @Override
        int warmUps() {
            return 0;
        }
    },
    ONE_PASS,
    PASSES {
        @Override
        void act(Tally kernel) {
            kernel.advance(5);
        }
    },
    EXPLICIT {
        @Override
        Tally make() {
            Tally kernel = super.make();
            kernel.setExplicit(true);
            return kernel;
        }

        @Override
        void act(Tally kernel) {
            kernel.putAll().advanceUnseen(1).advance(2);
        }
    },
    SCOPED {
        @Override
        void act(Tally kernel) {
            kernel.advanceInScope(2, false);
        }
    },
    /** On copies, most of these calls return with their kernels still queued. */
    QUEUED {
        @Override
        Tally make() {
            return new Tally(64);
        }

        @Override
        void act(Tally kernel) {
            kernel.advanceInScope(4, true);
        }
    },
    /** Large enough for transfers to overlap with the kernel, and for a GPU to register them. */
    LARGE {
        @Override
        Tally make() {
            return new Tally(1 << 20);
        }

        @Override
        int warmUps() {
            return 3;
        }
    },
    /** Local memory, scratch memory, and a work-item that throws. */
    THROWING {
        @Override
        Tally make() {
            return new Thrower();
        }

        @Override
        void act(Tally kernel) {
            try {
                kernel.restart();
                kernel.advance(1);
                throw new AssertionError("the kernel's exception was lost");
            } catch (AparapiKernelFailedException failure) {
                if (!(failure.getCause() instanceof ArithmeticException)) {
                    throw failure;
                }
            }
        }

        @Override
        int warmUps() {
            return 0;
        }
    },
    /** Hand-written OpenCL, which goes through the public C API. */
    BOUND {
        @Override
        void act(Tally unused) {
            Adder adder = OpenCLDevice.listDevices(null).get(0).bind(Adder.class,
                    "kernel void add(global int *values, int step) {"
                    + " values[get_global_id(0)] += step; }");
            int[] values = new int[256];
            Arrays.fill(values, 7);
            try {
                adder.add(Range.create(values.length), values, 2);
                assertTrue(IntStream.of(values).allMatch(value -> value == 9), "a pass was lost");
            } finally {
                adder.dispose();
                assertTrue(IntStream.of(values).allMatch(value -> value == 7 || value == 9),
                    () -> "elements were spoiled: " + Arrays.toString(values));
            }
        }
    };

    private static final int SIZE = 1 << 16;

    /** Public, since its copies are in other run-time packages. */
    public static final class Newcomer extends Tally {
        public Newcomer() {
            super(SIZE);
        }
    }

    static final class Thrower extends Tally {
        @Kernel.Local
        final int[] tile = new int[1];
        int length = 64;

        Thrower() {
            super(SIZE);
        }

        @Override
        protected Range createRange(int size) {
            return Range.create(size, 1); // or the pool would take long over the barrier
        }

        @Override
        public void run() {
            int[] scratch = new int[length];
            scratch[getLocalId() % length] = getGlobalId() - SIZE / 2;
            tile[getLocalId()] = scratch[getLocalId() % length];
            localBarrier();
            if (SIZE / tile[getLocalId()] != Integer.MIN_VALUE) {
                super.run();
            }
        }
    }

    /** What the source in {@link #BOUND} has. */
    public interface Adder extends OpenCL<Adder> {
        Adder add(Range range, @GlobalReadWrite("values") int[] values, @Arg("step") int step);
    }

    Tally make() {
        return new Tally(SIZE);
    }

    /** How often to act before the failure. */
    int warmUps() {
        return 1;
    }

    /** Checks its own results, whether it returns or throws. */
    void act(Tally kernel) {
        kernel.advance(1);
    }
}
