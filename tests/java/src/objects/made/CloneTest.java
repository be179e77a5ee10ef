package objects.made;

import org.junit.jupiter.api.Test;
import support.Computation;

/** {@code Object.clone} copies the fields of the object's own class, wherever it was made. */
class CloneTest {
    private static class Board {
        private int moves;
        private int[] cells = new int[3];

        Board copy() throws CloneNotSupportedException {
            Board copy = (Board) clone();
            copy.cells = cells.clone();
            return copy;
        }

        long score() {
            return moves * 1000L + cells[0] * 100 + cells[1] * 10 + cells[2];
        }
    }

    private static final class Weighted extends Board implements Cloneable {
        private final long weight;

        Weighted(long weight) {
            this.weight = weight;
        }

        @Override
        long score() {
            return super.score() * weight;
        }
    }

    @Test
    void aCloneIsSeparateFromItsOriginal() {
        Board[] starts = {new Weighted(7), new Board()};
        new Computation() {
            @Override
            protected long compute(int item) {
                Board board = item % 3 == 2 ? new Weighted(item) : starts[item % 3];
                long trace = 0;
                try {
                    for (int move = 0; move < item; move++) {
                        Board next = board.copy();
                        next.moves++;
                        next.cells[move % 3]++;
                        trace = trace * 31 + board.score();
                        board = next;
                    }
                } catch (CloneNotSupportedException plainBoard) {
                    return -1;
                }
                return trace + board.score();
            }
        }.assertSameAsJvm(12);
    }
}
