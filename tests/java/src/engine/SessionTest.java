package engine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.internal.jni.DeviceException;
import com.aparapi.Kernel;
import java.lang.ref.WeakReference;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** A session picks the translation that the instance needs now, and says why when there is none. */
class SessionTest {
    static final class Mapping extends Kernel {
        IntUnaryOperator function = n -> n + 1;
        int[] in = {1, 2};
        int[] out = new int[2];

        @Override
        public void run() {
            int i = getGlobalId();
            out[i] = function.applyAsInt(in[i]);
            out[i] += in[i];
        }
    }

    @Test
    void aliasingMayComeAndGo() throws Exception {
        Mapping kernel = new Mapping();
        Runner runner = new Runner(kernel);
        for (int round = 0; round < 4; round++) {
            boolean aliased = round % 2 == 1;
            kernel.in = new int[] {1, 2};
            kernel.out = aliased ? kernel.in : new int[2];
            runner.run(2);
            assertArrayEquals(aliased ? new int[] {4, 6} : new int[] {3, 5}, kernel.out);
        }
    }

    @Test
    void aRefusalIsRememberedForItsShapeAlone() throws Exception {
        IntUnaryOperator printing = n -> {
            System.out.println(n);
            return n;
        };
        Mapping refused = new Mapping();
        refused.function = printing;
        DeviceException first = new Runner(refused).failure(2);
        assertEquals(DeviceException.Kind.UNTRANSLATABLE, first.kind());
        assertFalse(first.dataChanged());
        assertTrue(first.getMessage().contains("SessionTest.java"), first.getMessage());

        Mapping other = new Mapping();
        Runner runner = new Runner(other).run(2);
        assertArrayEquals(new int[] {3, 5}, other.out);
        other.function = printing;
        assertSame(first.getMessage(), runner.failure(2).getMessage());
    }

    static final class Broken {
        static final int[] TABLE = new int[Integer.parseInt("-1")];
    }

    @Test
    void aClassThatFailsToInitialiseIsAReason() {
        int[] out = new int[1];
        DeviceException failure = new Runner(new Kernel() {
            @Override
            public void run() {
                out[0] = Broken.TABLE[0];
            }
        }).failure(1);
        assertEquals(DeviceException.Kind.UNTRANSLATABLE, failure.kind());
        assertTrue(failure.getMessage().contains("SessionTest$Broken"), failure.getMessage());
        assertTrue(failure.getMessage().contains("NegativeArraySize"), failure.getMessage());
    }

    @Test
    void aBadPropertyIsNamedWithItsValue() {
        Runner runner = new Runner(new Kernel() {
            @Override
            public void run() {}
        });
        for (String name : new String[] {"checks", "fastMath", "recursionLimit"}) {
            System.setProperty("bc2cl." + name, "0");
            try {
                String message = assertThrows(IllegalArgumentException.class, () -> runner.run(1))
                        .getMessage();
                assertTrue(message.contains("bc2cl." + name + " is \"0\""), message);
            } finally {
                System.clearProperty("bc2cl." + name);
            }
        }
    }

    @Test
    void aProfileDoesNotKeepTheArraysOfItsCall() throws Exception {
        Mapping kernel = new Mapping();
        Runner runner = new Runner(kernel, false, true).run(2);
        WeakReference<Object> array = new WeakReference<>(kernel.in);
        kernel.in = null;
        assertTrue(Runner.isCollected(array));
        assertFalse(runner.session.profileEvents().isEmpty());
    }

    @Test
    void neitherAnOldArrayNorADroppedKernelIsKept() throws Exception {
        Mapping kernel = new Mapping();
        Runner runner = new Runner(kernel).run(2);
        WeakReference<Object> array = new WeakReference<>(kernel.in);
        kernel.in = new int[2];
        assertTrue(Runner.isCollected(array));

        runner.session.setExplicit(true);
        runner.run(2);
        WeakReference<Object> dropped = new WeakReference<>(kernel);
        kernel = null;
        runner = null;
        assertTrue(Runner.isCollected(dropped));
    }
}
