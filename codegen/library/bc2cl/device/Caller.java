package bc2cl.device;

import static bc2cl.internal.builtins.WorkItemFunctions.globalX;
import static bc2cl.internal.builtins.WorkItemFunctions.globalY;
import static bc2cl.internal.builtins.WorkItemFunctions.globalZ;

import bc2cl.FloatValues$BinaryOperator;
import bc2cl.FloatValues$Function;
import bc2cl.Parallel$Body2;
import bc2cl.Parallel$Body3;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * The kernel in which a function of Parallel's is translated outside a JVM. It has an entry method
 * for each interface in codegen/declared/functions.c, which calls the function once for each
 * work-item, and keeps the result.
 */
final class Caller {
    Object function;
    boolean[] passed;
    int[] ints;
    long[] longs;
    float[] floats;
    double[] doubles;
    Object[] operands;
    Object[] objects;

    void forEach() {
        ((IntConsumer) function).accept(globalX());
    }

    void forEach2() {
        ((Parallel$Body2) function).accept(globalX(), globalY());
    }

    void forEach3() {
        ((Parallel$Body3) function).accept(globalX(), globalY(), globalZ());
    }

    void select() {
        ((Parallel$Body2) function).accept(globalX(), ints[globalX()]);
    }

    void test() {
        passed[globalX()] = ((IntPredicate) function).test(globalX());
    }

    void ints() {
        ints[globalX()] = ((IntUnaryOperator) function).applyAsInt(globalX());
    }

    void longs() {
        longs[globalX()] = ((IntToLongFunction) function).applyAsLong(globalX());
    }

    void floats() {
        floats[globalX()] = ((FloatValues$Function) function).applyAsFloat(globalX());
    }

    void doubles() {
        doubles[globalX()] = ((IntToDoubleFunction) function).applyAsDouble(globalX());
    }

    void objects() {
        objects[globalX()] = ((IntFunction<?>) function).apply(globalX());
    }

    void combineInts() {
        int left = 2 * globalX();
        ints[left] = ((IntBinaryOperator) function).applyAsInt(ints[left], ints[left + 1]);
    }

    void combineLongs() {
        int left = 2 * globalX();
        longs[left] = ((LongBinaryOperator) function).applyAsLong(longs[left], longs[left + 1]);
    }

    void combineFloats() {
        int left = 2 * globalX();
        floats[left] = ((FloatValues$BinaryOperator) function)
                .applyAsFloat(floats[left], floats[left + 1]);
    }

    void combineDoubles() {
        int left = 2 * globalX();
        doubles[left] =
                ((DoubleBinaryOperator) function).applyAsDouble(doubles[left], doubles[left + 1]);
    }

    @SuppressWarnings("unchecked")
    void combineObjects() {
        int left = 2 * globalX();
        objects[globalX()] =
                ((BinaryOperator<Object>) function).apply(operands[left], operands[left + 1]);
    }
}
