package bc2cl.internal.loops;

import java.util.function.LongBinaryOperator;

/** An associative operator on the bits of some primitive type, with its identity. */
public final class Operator {
    final long identity;
    final LongBinaryOperator function;
    final boolean commutes;
    /** The function under which to remember kernels that only apply this operator. */
    final Object origin;

    private Operator(long identity, LongBinaryOperator function, boolean commutes, Object origin) {
        this.identity = identity;
        this.function = function;
        this.commutes = commutes;
        this.origin = origin;
    }

    /** A sum, minimum or maximum, which commutes and uses nothing but its operands. */
    public static Operator builtIn(long identity, LongBinaryOperator function) {
        return new Operator(identity, function, true, function);
    }

    /** An operator that need not commute. The function calls {@code origin}, the program's own. */
    public static Operator ordered(long identity, LongBinaryOperator function, Object origin) {
        return new Operator(identity, function, false, origin);
    }

    /** This operator, for a level that must combine its values in order. */
    Operator inOrder() {
        return ordered(identity, function, origin);
    }
}
