package hazards;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import bc2cl.Parallel;
import bc2cl.Scope;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import parallel.Place;

/** Stores to the inside of a kept grid need no marks, and still only they come home. */
@SuppressWarnings("try")
class PatternTest {
    private static final int SIDE = 700;

    private static Parallel.Body2 filling(int[] grid, int margin, int value) {
        return (x, y) -> grid[(SIDE - 1 - margin - y) * SIDE + 2 * x + margin] = value;
    }

    @Test
    void theHostsOtherElementsStay() {
        int[] grid = new int[SIDE * SIDE];
        int[] expected = new int[grid.length];
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(grid)) {
                for (int round = 1; round <= 2; round++) {
                    Arrays.fill(expected, -round);
                    for (int margin : new int[] {1, 1, 2, 1}) {
                        Parallel.forEach(300, 690, filling(grid, margin, 10 * round + margin));
                        Parallel.Body2 inJava = filling(expected, margin, 10 * round + margin);
                        for (int i = 0; i < 300 * 690; i++) {
                            inJava.accept(i % 300, i / 300);
                        }
                    }
                    Arrays.fill(grid, -round);
                    scope.get(grid);
                    assertArrayEquals(expected, grid);
                }
            }
        });
    }
}
