package bc2cl.internal.bridge;

import java.util.function.LongBinaryOperator;

/** What a kernel's atomics do to a buffer, in the order of {@code enum parameter_update}. */
enum Update {
    NONE(null),
    ANY(null),
    ADD(Long::sum),
    MIN(Math::min),
    MAX(Math::max),
    AND((left, right) -> left & right),
    OR((left, right) -> left | right),
    XOR((left, right) -> left ^ right);

    /** Of an accumulator, whose total can be combined with any value afterwards; otherwise null. */
    final LongBinaryOperator operator;

    Update(LongBinaryOperator operator) {
        this.operator = operator;
    }

    /** The int or long with which the operator changes nothing. */
    long identity(Primitive type) {
        long greatest = type == Primitive.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
        switch (this) {
            case MIN: return greatest;
            case MAX: return -greatest - 1;
            case AND: return -1;
            default: return 0;
        }
    }
}
