package bc2cl.internal.translation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.internal.device.Platform;
import bc2cl.internal.jni.DeviceException;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Which instances fit a translation depends on what its kernel does with their objects. */
class FittingTest {
    private static final int LONG = 40_000;

    private final TranslationFinder finder = new TranslationFinder(false);

    record Point(int x) {}

    static final class Holder {
        Object held;
        int count;
    }

    /** A kernel that is its own description. */
    abstract static class Body implements Translatable {
        Point[] in = {new Point(1), new Point(2)};
        int[] numbers = new int[2];
        Object[] out = new Object[2];
        Holder[] holders = {new Holder(), new Holder()};

        @Override
        public Object instance() {
            return this;
        }

        @Override
        public String entry() {
            return "run";
        }

        @Override
        public Class<?> subject() {
            return getClass();
        }

        @Override
        public boolean isFastMath() {
            return false;
        }

        @Override
        public boolean isTemporary() {
            return false;
        }
    }

    @BeforeAll
    static void loadLibrary() {
        assertNull(Platform.unavailableReason());
    }

    private TranslatedInstance translate(Body body) throws DeviceException {
        TranslatedInstance instance = finder.find(body, null, false);
        instance.translation.translator.requireAccepted();
        return instance;
    }

    private static int pointsIn(TranslatedInstance instance) {
        return instance.table.shape.nodes.stream().filter(node -> node.type == Point.class)
                .mapToInt(instance.table::count).sum();
    }

    @Test
    void oldElementsAndFieldsAreNotWalked() throws DeviceException {
        Body body = new Body() {
            void run() {
                out[0] = new Point(in[1].x);
                holders[1].held = in[0];
            }
        };
        Arrays.setAll(body.out, Point::new);
        TranslatedInstance first = translate(body);
        assertEquals(2, pointsIn(first));

        body.out = new Object[] {"text", null, new Point(3), body.in, body};
        body.holders[0].held = new Point(4);
        TranslatedInstance second = translate(body);
        assertSame(first.translation, second.translation);
        assertEquals(2, pointsIn(second));
    }

    @Test
    void elementsThatAreOnlyTestedMustStillFit() throws DeviceException {
        Body body = new Body() {
            void run() {
                out[0] = out[1] == null ? in[0] : in[1];
            }
        };
        Arrays.setAll(body.out, Point::new);
        TranslatedInstance first = translate(body);
        body.out[1] = null;
        assertNotSame(first.translation, translate(body).translation);
    }

    /** Whether the translation for distinct objects also serves once each array has a repeat. */
    private boolean allowsRepeats(Body body) throws DeviceException {
        TranslatedInstance first = translate(body);
        body.in[1] = body.in[0];
        body.holders[1] = body.holders[0];
        return first.translation == translate(body).translation;
    }

    @Test
    void objectsThatAreOnlyReadAreNotToldApart() throws DeviceException {
        assertTrue(allowsRepeats(new Body() {
            void run() {
                numbers[0] = in[0].x + holders[1].count;
            }
        }));
    }

    @Test
    void comparedObjectsAreToldApart() throws DeviceException {
        assertFalse(allowsRepeats(new Body() {
            void run() {
                numbers[0] = in[0] == in[numbers[1]] ? in[0].x : 0;
            }
        }));
    }

    @Test
    void changedObjectsAreToldApart() throws DeviceException {
        assertFalse(allowsRepeats(new Body() {
            void run() {
                holders[0].count = holders[1].count + 1;
            }
        }));
    }

    @Test
    void objectsThatAnotherPathMayChangeAreToldApart() throws DeviceException {
        final class Aliasing extends Body {
            Holder total = new Holder();

            void run() {
                total.count = 1;
                numbers[0] = holders[1].count;
            }
        }

        Aliasing body = new Aliasing();
        TranslatedInstance first = translate(body);
        body.holders[1] = body.total;
        assertNotSame(first.translation, translate(body).translation);
    }

    private static Point[] manyPoints() {
        Point[] points = new Point[LONG];
        Arrays.setAll(points, Point::new);
        return points;
    }

    @Test
    void wrongGuessIsReplaced() throws DeviceException {
        Body body = new Body() {
            void run() {
                numbers[0] = in[0] == in[numbers[1]] ? 1 : 0;
            }
        };
        body.in = manyPoints();
        body.in[LONG - 2] = body.in[LONG - 3];
        TranslatedInstance withRepeat = translate(body);
        assertFalse(withRepeat.table.shape.isGuess);
        assertEquals(LONG - 1, pointsIn(withRepeat));
    }

    @Test
    void guessServesUntilAnElementDiffers() throws DeviceException {
        final class Reader extends Body {
            void run() {
                numbers[0] = in[numbers[1]].x;
            }
        }

        Body body = new Reader();
        body.in = manyPoints();
        TranslatedInstance first = translate(body);
        assertTrue(first.table.shape.isGuess);
        assertEquals(LONG, pointsIn(first));
        body.in[LONG - 2] = null;
        assertEquals(LONG - 1, pointsIn(translate(body)));
    }
}
