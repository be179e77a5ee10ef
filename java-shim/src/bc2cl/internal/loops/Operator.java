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

    /** One of ours, which commutes and uses nothing but its operands. */
    public static Operator builtIn(long identity, LongBinaryOperator function) {
        return new Operator(identity, function, true, function);
    }

    /** The function calls {@code origin}, which is a program's. */
    public static Operator ordered(long identity, LongBinaryOperator function, Object origin) {
        return new Operator(identity, function, false, origin);
    }

    /** The same, for a level that keeps to the order of its values. */
    Operator inOrder() {
        return ordered(identity, function, origin);
    }
}
