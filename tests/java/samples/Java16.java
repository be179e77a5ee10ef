/** Records, type patterns and switch expressions. */
public class Java16 extends Java8 {
    record Point(int x, long y) {
    }

    public Java16(long[] results) {
        super(results);
    }

    @Override
    public long compute(int n) {
        Object found = switch (Suit.values()[n % 3]) {
            case CLUBS -> new Point(n % 2, 5);
            case HEARTS -> Integer.valueOf(n);
            case SPADES -> {
                try {
                    yield new Point(9 / (n % 4), n);
                } catch (ArithmeticException e) {
                    yield null;
                }
            }
        };
        if (found instanceof Point point && !point.equals(new Point(1, 5))) {
            return super.compute(n) + point.hashCode();
        }
        return found instanceof Integer number ? number * super.compute(n) : -1;
    }
}
