package exits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** The device and the JVM agree on which fields are scratch, though each runs other code. */
class ScratchTest {
    static final class Marks extends Kernel {
        final int[] numbers = {7, 12, -1, 2100, 92};
        final int[] seen = new int[numbers.length];
        int mark = 5;
        boolean foundLarge;

        @Override
        public void run() {
            int i = getGlobalId();
            if (numbers[i] % 2 == 0) {
                mark = numbers[i];
            }
            if (numbers[i] > 1000) {
                foundLarge = true;
            }
            if (numbers[i] < 0) {
                Jvm.visit(i);
                seen[i] = mark;
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void aFieldThatIsOnlyReadBeyondAnExit(Place place) {
        Jvm.takeVisitors();
        Marks kernel = new Marks();
        place.run(() -> kernel.execute(kernel.numbers.length));
        assertArrayEquals(new int[] {0, 0, 5, 0, 0}, kernel.seen);
        assertEquals(5, kernel.mark);
        assertTrue(kernel.foundLarge);
        assertEquals(List.of(2), Jvm.takeVisitors());
    }
}
