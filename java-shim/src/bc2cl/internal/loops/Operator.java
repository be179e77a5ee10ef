package bc2cl.internal.loops;

import java.util.function.LongBinaryOperator;

/** An associative operator on the bits of some primitive type, with its identity. */
public final class Operator {
    public final long identity;
    public final LongBinaryOperator function;
    public final Freedom freedom;
    /** The function under which to remember kernels that only apply this operator. */
    public final Object origin;

    /** How the values may be combined. */
    public enum Freedom {
        /** From left to right. The operator may be the program's, and so may read its arrays. */
        IN_ORDER,
        /** In an order of our choice, but always the same, since it may show in the result. */
        FIXED_ORDER,
        ANY_ORDER
    }

    private Operator(long identity, LongBinaryOperator function, Freedom freedom, Object origin) {
        this.identity = identity;
        this.function = function;
        this.freedom = freedom;
        this.origin = origin;
    }

    /** One of ours, which commutes and uses nothing but its operands. */
    public static Operator onIntegers(long identity, LongBinaryOperator function) {
        return new Operator(identity, function, Freedom.ANY_ORDER, function);
    }

    /** Likewise, but it rounds, or chooses among NaNs. */
    static Operator onReals(long identity, LongBinaryOperator function) {
        return new Operator(identity, function, Freedom.FIXED_ORDER, function);
    }

    /** An operator that need not commute. The function calls {@code origin}, the program's own. */
    public static Operator ordered(long identity, LongBinaryOperator function, Object origin) {
        return new Operator(identity, function, Freedom.IN_ORDER, origin);
    }

    public boolean commutes() {
        return freedom != Freedom.IN_ORDER;
    }

    /** This operator, for a level that must combine its values in order. */
    public Operator inOrder() {
        return ordered(identity, function, origin);
    }
}
