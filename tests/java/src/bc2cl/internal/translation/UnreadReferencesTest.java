package bc2cl.internal.translation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import bc2cl.internal.device.Platform;
import bc2cl.internal.jni.DeviceException;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a kernel only stores over is not walked, and has no say in which translation fits. */
class UnreadReferencesTest {
    private final TranslationFinder finder = new TranslationFinder();

    record Point(int x) {}

    static final class Holder {
        Object held;
    }

    /** A kernel that is its own description. */
    abstract static class Body implements Translatable {
        Point[] in = {new Point(1), new Point(2)};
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
}
