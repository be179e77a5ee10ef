package maths;

import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs a function of StrictMath and of Math on a device, and compares the first with the JVM's bits
 * and the second with its specification. It is Java 8, and needs no JUnit.
 */
public final class Sweep extends Kernel {
    private final Operation operation;
    private final DoubleBinaryOperator strict;
    private final DoubleBinaryOperator plain;
    private final double[] xs;
    private final double[] ys;
    private final double[] strictResults;
    private final double[] plainResults;

    Sweep(Operation operation, Arguments arguments) {
        this.operation = operation;
        strict = operation.strict;
        plain = operation.plain;
        xs = arguments.xs;
        ys = arguments.ys;
        strictResults = new double[xs.length];
        plainResults = new double[xs.length];
    }

    /** Takes the number of arguments, and then the names of some operations or nothing for all. */
    public static void main(String[] words) {
        Arguments arguments = new Arguments(Integer.parseInt(words[0]));
        List<String> names = Arrays.asList(words).subList(1, words.length);
        boolean failed = false;
        for (Operation operation : Operation.values()) {
            if (names.isEmpty() || names.contains(operation.name())) {
                List<String> faults = new Sweep(operation, arguments).faults();
                System.out.println(operation + (faults.isEmpty() ? " is right" : " " + faults));
                failed |= !faults.isEmpty();
            }
        }
        System.exit(failed ? 1 : 0);
    }

    @Override
    public void run() {
        int i = getGlobalId();
        strictResults[i] = strict.applyAsDouble(xs[i], ys[i]);
        plainResults[i] = plain.applyAsDouble(xs[i], ys[i]);
    }

    /** The first few of each kind. */
    List<String> faults() {
        assertOnDevice(execute(xs.length));
        dispose();
        List<String> faults = new ArrayList<>(find(this::inexactness));
        faults.addAll(find(this::inaccuracy));
        faults.addAll(find(this::disorder));
        return faults;
    }

    private List<String> find(IntFunction<String> fault) {
        return IntStream.range(0, xs.length).parallel().mapToObj(fault).filter(Objects::nonNull)
                .limit(3).collect(Collectors.toList());
    }

    private String inexactness(int i) {
        return difference("StrictMath", i, strictResults[i], strict.applyAsDouble(xs[i], ys[i]));
    }

    private String difference(String owner, int i, double result, double expected) {
        return Double.compare(expected, result) == 0 ? null
                : describe(owner, i, result, "not " + Double.toHexString(expected));
    }

    /** The exact value is slow to find, so a result on which the JVM's Math agrees is accepted. */
    private String inaccuracy(int i) {
        double result = plainResults[i];
        double expected = strict.applyAsDouble(xs[i], ys[i]);
        boolean isSpecial = operation.exact == null || Double.isNaN(expected)
                || !isOrdinary(expected) && !isOrdinary(result);
        if (isSpecial) {
            return difference("Math", i, result, expected);
        }
        if (result == plain.applyAsDouble(xs[i], ys[i])) {
            return null;
        }
        double ulps = Double.isFinite(result)
                ? Exact.ulps(result, operation.exact.apply(xs[i], ys[i])) : Double.NaN;
        return ulps < 1 ? null : describe("Math", i, result, ulps + " ulp off");
    }

    private static boolean isOrdinary(double x) {
        return Double.isFinite(x) && x != 0;
    }

    private String disorder(int i) {
        if (i % 2 == 0) {
            return null;
        }
        DoubleBinaryOperator slope = xs[i] != xs[i - 1] ? operation.slopeInX : operation.slopeInY;
        double sign = Math.signum(slope.applyAsDouble(xs[i], ys[i]));
        boolean turnsBack = sign == Math.signum(slope.applyAsDouble(xs[i - 1], ys[i - 1]))
                && sign * (plainResults[i] - plainResults[i - 1]) < 0;
        return turnsBack ? describe("Math", i, plainResults[i], "which is not monotonic") : null;
    }

    private String describe(String owner, int i, double result, String fault) {
        return String.format("%n%s of %a and %a gives %a, %s", owner, xs[i], ys[i], result, fault);
    }
}
