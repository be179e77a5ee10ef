package bc2cl.internal.marshal;

import bc2cl.internal.jni.Shared.Update;
import bc2cl.internal.support.Primitive;

/** The atomic updates whose total over a kernel can be combined with the host's value later. */
final class Accumulation {
    private Accumulation() {}

    /** The int or long with which the update changes nothing. */
    static long identity(Update update, Primitive type) {
        long greatest = type == Primitive.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
        switch (update) {
            case MIN: return greatest;
            case MAX: return -greatest - 1;
            case AND: return -1;
            default: return 0;
        }
    }

    static long combine(Update update, long left, long right) {
        switch (update) {
            case ADD: return left + right;
            case MIN: return Math.min(left, right);
            case MAX: return Math.max(left, right);
            case AND: return left & right;
            case OR: return left | right;
            case XOR: return left ^ right;
            default: throw new AssertionError(update + " is no accumulation");
        }
    }
}
