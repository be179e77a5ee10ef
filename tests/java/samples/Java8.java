import java.util.function.Function;
import java.util.function.IntSupplier;

/** Lambdas, bridges, enum switches, assertions and resources, whose bytecode varies by release. */
public class Java8 extends Java1 {
    enum Suit { CLUBS, HEARTS, SPADES }

    interface Scored {
        int score();

        default int doubled() {
            return 2 * score();
        }
    }

    static final class Tally implements AutoCloseable, Comparable<Tally> {
        private int count;

        @Override
        public int compareTo(Tally other) {
            return Integer.compare(count, other.count);
        }

        @Override
        public void close() {
            count *= 5;
        }
    }

    public Java8(long[] results) {
        super(results);
    }

    private static <T extends Comparable<T>> T larger(T a, T b) {
        return a.compareTo(b) >= 0 ? a : b;
    }

    private static int worth(Suit suit, int... bonuses) {
        int worth = 0;
        for (int bonus : bonuses) {
            worth += bonus;
        }
        switch (suit) {
            case HEARTS:
                return worth + 100;
            case SPADES:
                return -worth;
            default:
                return worth;
        }
    }

    private static int tally(int n) {
        Tally kept = new Tally();
        try (Tally tally = kept) {
            tally.count = n;
            tally.count += 12 / (n % 3);
        } catch (ArithmeticException e) {
            kept.count++;
        }
        return larger(kept, new Tally()).count;
    }

    @Override
    public long compute(int n) {
        assert n >= 0 : "negative: " + n;
        Scored scored = () -> worth(Suit.values()[n % 3], n, 4);
        IntSupplier bound = scored::doubled;
        Function<Integer, Long> widen = value -> (long) value << 33;
        return super.compute(n) + widen.apply(larger(bound.getAsInt(), 30)) + tally(n);
    }
}
