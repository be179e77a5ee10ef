package exits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.Kernel;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** No work-item can wait for a counter that none reads, so its kernel keeps its side exits. */
class UnreadCounterTest {
    static final class Digits extends Kernel {
        final int[] numbers = {7, 12, -1, 2100, 91};
        final int[] counts = new int[3];

        /** Under a handler the atomic stays in a function of its own, which returns its result. */
        @Override
        public void run() {
            Jvm.visitIfNegative(numbers, getGlobalId());
            try {
                for (int rest = numbers[getGlobalId()]; rest != 0; rest /= 10) {
                    atomicAdd(counts, rest % 10, 1);
                }
            } catch (ArrayIndexOutOfBoundsException largeDigit) {
                return;
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void inALoopUnderAHandler(Place place) {
        Jvm.takeVisitors();
        Digits kernel = new Digits();
        place.run(() -> kernel.execute(kernel.numbers.length));
        assertArrayEquals(new int[] {2, 3, 2}, kernel.counts);
        assertEquals(List.of(2), Jvm.takeVisitors());
    }
}
