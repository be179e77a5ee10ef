package maths;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import bc2cl.FastMath;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import support.Computation;
import support.FreshJvm;

/** The library's own maths functions, in kernels of different kinds. */
class RoutinesTest {
    /** With every function inlined, it would be too large for lanes. */
    static final class ManyCalls extends Computation {
        private final double scale = Double.parseDouble("0.37");

        private double step(double x) {
            return StrictMath.sin(x * 1e7) + StrictMath.tan(x) + StrictMath.pow(scale, x * x);
        }

        private double fourSteps(double x) {
            return step(step(step(step(x))));
        }

        @Override
        protected long compute(int item) {
            double x = fourSteps(fourSteps(item * StrictMath.exp(scale)));
            return Double.doubleToLongBits(item % 3 == 0 ? x : fourSteps(fourSteps(x)));
        }

        public static void main(String[] arguments) {
            new ManyCalls().assertSameAsJvm(1001);
        }
    }

    @FastMath
    static final class StrictAmongFast extends Kernel {
        final double[] in = new Arguments(4000).xs;
        final double[] out = new double[2 * in.length];

        void compute(int i, double[] results) {
            results[2 * i] = StrictMath.sin(in[i]);
            results[2 * i + 1] = StrictMath.log1p(in[i]);
        }

        @Override
        public void run() {
            compute(getGlobalId(), out);
        }
    }

    @FastMath
    static final class Fast extends Kernel {
        final double[] in = new Random(1).doubles(4000, 0, 10).toArray();
        final double[] ofMath = new double[in.length];
        final double[] ofKernel = new double[in.length];

        @Override
        public void run() {
            int i = getGlobalId();
            ofMath[i] = Math.tan(in[i]);
            ofKernel[i] = tan(in[i]);
        }
    }

    @Test
    void manyCallsKeepTheirLanesAndCannotFault() {
        assumeTrue(new ManyCalls().getTargetDevice().getType() == Device.TYPE.CPU);
        String output = new FreshJvm()
                .options("-Dbc2cl.explain=true", "-Dcom.aparapi.enableShowGeneratedOpenCL=true")
                .run(ManyCalls.class).assertSuccess();
        assertTrue(output.contains("work-items in the lanes of vectors"), output);
        assertEquals(1, output.lines().filter(line -> line.matches("static .*Pow.*")).count());
        assertFalse(output.contains("report_fault"), output);
    }

    @Test
    void strictMathStaysExactUnderFastMaths() {
        StrictAmongFast kernel = new StrictAmongFast();
        assertOnDevice(kernel.execute(kernel.in.length));
        double[] expected = new double[kernel.out.length];
        IntStream.range(0, kernel.in.length).forEach(i -> kernel.compute(i, expected));
        assertExact(expected, kernel.out, "out");
    }

    @Test
    void mathIsTheDriversUnderFastMaths() {
        Fast kernel = new Fast();
        assertOnDevice(kernel.execute(kernel.in.length));
        assertExact(kernel.ofKernel, kernel.ofMath, "tan");
    }

    @Test
    void constantArgumentsAndCallsInsideHandlersAndRecursion() {
        new Computation() {
            private double descend(double x, int depth) {
                return depth == 0 ? x : StrictMath.cos(descend(StrictMath.exp(-x), depth - 1));
            }

            @Override
            protected long compute(int item) {
                double x = StrictMath.sin(1e300) + StrictMath.atan(Double.POSITIVE_INFINITY);
                try {
                    x += StrictMath.log(1000 / item);
                } catch (ArithmeticException e) {
                    x += StrictMath.cbrt(x);
                }
                return Double.doubleToLongBits(descend(x, item % 5));
            }
        }.assertSameAsJvm(100);
    }

    @Test
    void gaussians() {
        new Computation() {
            @Override
            protected long compute(int item) {
                Random random = new Random(item);
                return Double.doubleToLongBits(random.nextGaussian())
                        ^ 3 * Double.doubleToLongBits(random.nextGaussian());
            }
        }.assertSameAsJvm(100_000);
    }

    @Test
    void powersOfKernelKeepToOpenClsError() {
        double[] bases = new Random(1).ints(3400, 2, 1 << 30).asDoubleStream().toArray();
        bases[32] = 773_420_360;
        double[] powers = new double[bases.length];
        assertOnDevice(new Kernel() {
            @Override
            public void run() {
                powers[getGlobalId()] = pow(bases[getGlobalId()], getGlobalId() % 34);
            }
        }.execute(bases.length));
        for (int i = 0; i < bases.length; i++) {
            double ulps = Exact.ulps(powers[i], Exact.of(bases[i]).pow(i % 34));
            assertTrue(ulps <= 16, bases[i] + " to the " + i % 34 + " is " + ulps + " ulp off");
        }
    }
}
