package bc2cl.internal.loops;

import java.util.function.LongBinaryOperator;

/** An associative operator on the bits of some primitive type, with its identity. */
public final class Operator {
    final long identity;
    final LongBinaryOperator function;
    /** Then it commutes, and uses nothing but its operands. */
    final boolean isBuiltIn;
    /** The function under which to remember kernels that only apply this operator. */
    final Object author;

    private Operator(long identity, LongBinaryOperator function, boolean isBuiltIn,
            Object author) {
        this.identity = identity;
        this.function = function;
        this.isBuiltIn = isBuiltIn;
        this.author = author;
    }

    public static Operator builtIn(long identity, LongBinaryOperator function) {
        return new Operator(identity, function, true, function);
    }

    /** The function calls {@code author}, which is a program's. */
    public static Operator ordered(long identity, LongBinaryOperator function, Object author) {
        return new Operator(identity, function, false, author);
    }
}
