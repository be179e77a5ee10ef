package pool;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.internal.model.CacheEnabler;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a work-item assigns the kernel's fields or reaches a barrier, the pool allows for it. */
@Timeout(120)
class IsolationTest {
    private static final int COUNT = 1000;

    interface Bumping {
        void bump();

        default void bumpByDefault() {
            bump();
        }
    }

    static class Base extends Pooled implements Bumping {
        final int[] seen = new int[COUNT];
        int count;
        int[] current;

        void hook() {
        }

        @Override
        public void bump() {
            count++;
        }

        @Override
        public void run() {
        }

        void observe() {
            seen[getGlobalId()] = count + (current == null ? 1 : 100);
        }

        void throughOverride() {
            observe();
            hook();
        }
    }

    /** Each entry point assigns a field in another way, after noting what it found. */
    static class Ways extends Base {
        @Override
        void hook() {
            count++;
        }

        void directly() {
            observe();
            count++;
        }

        void aReference() {
            observe();
            current = seen;
        }

        void throughHelperClass() {
            observe();
            IsolationTest.bump(this);
        }

        void throughArray() {
            observe();
            IsolationTest.bumpAll(this);
        }

        void throughLambda() {
            observe();
            IntSupplier bump = () -> count++;
            bump.getAsInt();
        }

        void throughInnerObject() {
            observe();
            new Object() {
                void bump() {
                    count++;
                }
            }.bump();
        }

        void throughDefaultMethod() {
            observe();
            bumpByDefault();
        }

        void afterSwitchesAndWideInstructions() {
            observe();
            int step = getGlobalId();
            step += 1000;
            switch (step % 3) {
                case 0, 1, 2 -> step = 7_000_000;
                default -> step = 0;
            }
            switch (step) {
                case -5_000_000, 9 -> step = 0;
                default -> count += (int) (step * 1e-3 + 5_000_000_000L % 7);
            }
            seen[getGlobalId()] *= Integer.signum(count);
        }
    }

    /** Has no class file when a {@link Memory} defines it. */
    static final class Swap extends Kernel {
        private final int[] out;
        @Local
        private final int[] tile = new int[2];
        private int count;

        @SuppressWarnings("deprecation")
        Swap(int[] out) {
            this.out = out;
            setExecutionMode(EXECUTION_MODE.JTP);
        }

        @Override
        public void run() {
            tile[getLocalId()] = getGlobalId() + count++;
            localBarrier();
            out[getGlobalId()] = tile[1 - getLocalId()];
        }
    }

    /** Defines one class from bytes, and offers no resources. */
    private static final class Memory extends ClassLoader {
        Kernel swap(int[] out) throws IOException, ReflectiveOperationException {
            try (InputStream in = Swap.class.getResourceAsStream("IsolationTest$Swap.class")) {
                byte[] bytes = in.readAllBytes();
                Constructor<?> constructor =
                        defineClass(null, bytes, 0, bytes.length).getDeclaredConstructors()[0];
                constructor.setAccessible(true);
                return (Kernel) constructor.newInstance(out);
            }
        }

        @Override
        public InputStream getResourceAsStream(String name) {
            return null;
        }
    }

    private static void bump(Object kernel) {
        ((Base) kernel).count++;
    }

    private static void bumpAll(Object... kernels) {
        bump(kernels[0]);
    }

    private static void assertIsolated(String entry) {
        Ways kernel = new Ways();
        kernel.execute(entry, Range.create(COUNT), 2);
        assertTrue(Arrays.stream(kernel.seen).allMatch(value -> value == 1));
        assertEquals(0, kernel.count);
        assertNull(kernel.current);
    }

    @ParameterizedTest
    @ValueSource(strings = {"directly", "aReference", "throughOverride", "throughHelperClass",
        "throughArray", "throughLambda", "throughInnerObject", "throughDefaultMethod",
        "afterSwitchesAndWideInstructions"})
    void noWorkItemSeesWhatAnotherAssigned(String entry) {
        assertIsolated(entry);
    }

    @Test
    void aBarrierThatTheEntryCannotReachCostsNoThreads() {
        int[] ids = new int[1 << 16];
        class Plain extends Pooled {
            void meet() {
                localBarrier();
            }

            @Override
            public void run() {
                ids[getGlobalId()] = Math.max(getLocalId(), 0);
            }
        }
        Range beyondAnyTeam = Range.create(ids.length, ids.length);
        new Plain().execute(beyondAnyTeam);
        assertArrayEquals(IntStream.range(0, ids.length).toArray(), ids);
        assertThrows(IllegalArgumentException.class,
            () -> new Plain().execute("meet", beyondAnyTeam));
    }

    @Test
    void aBarrierInALambdaMadeBeforeTheRunHolds() {
        int[] out = new int[64];
        int[] ids = new int[64];
        new Pooled() {
            final Runnable meet = () -> localBarrier();

            @Override
            public void run() {
                ids[getGlobalId()] = getGlobalId();
                meet.run();
                out[getGlobalId()] = ids[getGlobalId() ^ 7];
            }
        }.execute(Range.create(64, 8));
        assertArrayEquals(IntStream.range(0, 64).map(i -> i ^ 7).toArray(), out);
    }

    @Test
    void aClassWithoutAFileIsAssumedToDoEverything() throws Exception {
        int[] out = new int[64];
        Kernel kernel = new Memory().swap(out);
        kernel.execute(Range.create(64, 2));
        assertArrayEquals(IntStream.range(0, 64).map(i -> i ^ 1).toArray(), out);
        assertThrows(IllegalArgumentException.class, () -> kernel.execute(Range.create(64, 3)));
    }

    @Test
    void aClassThatHasRunCanBeUnloaded() throws Exception {
        WeakReference<Class<?>> type = new WeakReference<>(
                new Memory().swap(new int[8]).execute(Range.create(8, 2)).getClass());
        for (int attempt = 0; attempt < 50 && type.get() != null; attempt++) {
            System.gc();
            Thread.sleep(20);
        }
        assertNull(type.get());
    }

    @Test
    void kernelsRunWithoutCaches() {
        CacheEnabler.setCachesEnabled(false);
        try {
            assertFalse(CacheEnabler.areCachesEnabled());
            assertIsolated("directly");
        } finally {
            CacheEnabler.setCachesEnabled(true);
        }
        Kernel.invalidateCaches();
        assertIsolated("directly");
    }
}
