package maths;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import support.FreshJvm;

/** StrictMath has the JVM's bits, and Math keeps its contract, for arguments of every kind. */
class SweepTest {
    private static final Arguments ARGUMENTS = new Arguments(30_000);

    /** The rest are the driver's, and have one right result. The long test has them too. */
    static EnumSet<Operation> ownOperations() {
        return EnumSet.range(Operation.SIN, Operation.CBRT);
    }

    @ParameterizedTest
    @MethodSource("ownOperations")
    void manyArguments(Operation operation) {
        assertEquals(List.of(), new Sweep(operation, ARGUMENTS).faults());
    }

    /** Where a driver's function, or fdlibm's, is over 1 ulp off. */
    @Test
    void hardArguments() {
        double[] xs = {1, 0x1.3f9605aaeb51bp21, 773_420_360, 1e22, 0x1.000002e7f907fp0};
        double[] ys = {0, 0, 32, 10, 0x1.e87874a98d1bep31};
        for (Operation operation : List.of(Operation.TAN, Operation.POW)) {
            assertEquals(List.of(), new Sweep(operation, new Arguments(xs, ys)).faults());
        }
    }

    @Test
    void scalarCode() {
        new FreshJvm().options("-Dbc2cl.internal.lanes=1")
                .run(Sweep.class, "10000", "TAN", "POW", "SINH").assertSuccess();
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(ints = {1, 4, 8, 16})
    void aMillionArguments(int lanes) {
        new FreshJvm().options("-Dbc2cl.internal.lanes=" + lanes).limit(1800)
                .run(Sweep.class, "1000000").assertSuccess();
    }
}
