package api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a kernel sees of its fields, and what the host sees afterwards, wherever it runs. */
class FieldsTest extends ApiFixture {
    private static final int[] TABLE = {10, 20, 30, 40};

    static class Scale extends Kernel {
        int[] in = {1, 2, 3, 4};
        int[] out = new int[4];
        int factor = 2;

        void setFactor(int value) {
            factor = value;
        }

        @Override
        public void run() {
            out[getGlobalId()] = factor * in[getGlobalId()];
        }
    }

    static final class Particle {
        boolean alive;
        byte kind = 1;
        int count = 2;
        long id = 3;
        private float mass = 4;

        float getMass() {
            return mass;
        }

        void setMass(float mass) {
            this.mass = mass;
        }
    }

    @ParameterizedTest
    @EnumSource
    void inheritedStaticAndCapturedFieldsCountAndUnreachedOnesDoNot(Where where) {
        int[] captured = {100, 200, 300, 400};
        Scale kernel = place(where, new Scale() {
            final List<String> names = List.of("unreached");
            final float[] absent = null;

            @Override
            public void run() {
                int i = getGlobalId();
                out[i] = in[i] + TABLE[i] + captured[i];
            }
        });
        assertRan(where, kernel.execute(4));
        assertInts(kernel.out, 111, 222, 333, 444);
    }

    @ParameterizedTest
    @EnumSource
    void fieldsAreReadAfreshAndMayShareAnArray(Where where) {
        Scale kernel = place(where, new Scale());
        kernel.execute(4);
        assertInts(kernel.out, 2, 4, 6, 8);
        kernel.factor = 3;
        kernel.in = new int[] {1, 2, 3, 4, 5, 6};
        kernel.out = kernel.in;
        assertRan(where, kernel.execute(6));
        assertInts(kernel.in, 3, 6, 9, 12, 15, 18);
    }

    @ParameterizedTest
    @EnumSource
    void aNullArrayFailsOnlyWhenUsedAndCostsNoDevice(Where where) {
        Scale kernel = place(where, new Scale() {
            @Override
            public void run() {
                out[getGlobalId()] = factor == 0 ? in[0] : factor;
            }
        });
        kernel.in = null;
        assertRan(where, kernel.execute(4));
        kernel.factor = 0;
        Throwable thrown =
                assertThrows(AparapiKernelFailedException.class, () -> kernel.execute(4));
        assertInstanceOf(NullPointerException.class, thrown.getCause());
        assertContains(thrown.getMessage(), "global id [", "pass 0");
        kernel.factor = 5;
        assertRan(where, kernel.execute(4));
        assertInts(kernel.out, 5, 5, 5, 5);
        assertEquals(List.of(), warnings);
    }

    @ParameterizedTest
    @EnumSource
    void anAssignedScalarBelongsToTheWorkItem(Where where) {
        Scale kernel = place(where, new Scale() {
            @Override
            public void run() {
                setFactor(factor + getGlobalId());
                out[getGlobalId()] = factor;
            }
        });
        kernel.out = new int[1000];
        assertRan(where, kernel.execute(1000, 2));
        for (int i = 0; i < 1000; i++) {
            assertEquals(2 + i, kernel.out[i]);
        }
        assertEquals(2, kernel.factor);
    }

    @ParameterizedTest
    @EnumSource
    void arraysOfAnyDepthKnowTheirLengths(Where where) {
        int[][] jagged = {{1}, {2, 3}};
        int[][][] cube = new int[2][3][4];
        int[][][][] deep = {{{{7}}}, {{{8, 9}}}};
        Kernel kernel = place(where, new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                cube[i][2][3] = 100 * cube.length + 10 * cube[i].length + cube[i][0].length;
                jagged[i][jagged[i].length - 1] = deep[i][0][0][i];
            }
        });
        assertRan(where, kernel.execute(2));
        assertInts(cube[1][2], 0, 0, 0, 234);
        assertArrayEquals(new int[][] {{7}, {2, 9}}, jagged);
    }

    @ParameterizedTest
    @EnumSource
    void membersOfElementsReachTheSameObjects(Where where) {
        Particle second = new Particle();
        Particle[] particles = {new Particle(), second};
        Kernel kernel = place(where, new Kernel() {
            @Override
            public void run() {
                Particle own = particles[getGlobalId()];
                own.alive = true;
                own.kind++;
                own.count += getGlobalId();
                own.id <<= 40;
                own.setMass(own.getMass() / 8);
            }
        });
        assertRan(where, kernel.execute(2));
        assertSame(second, particles[1]);
        assertEquals(List.of(true, (byte) 2, 3, 3L << 40, 0.5f),
                List.of(second.alive, second.kind, second.count, second.id, second.getMass()));
    }

    @ParameterizedTest
    @EnumSource
    void atomicsReturnTheOldValueAndReachTheSameObjects(Where where) {
        AtomicInteger cell = new AtomicInteger(10);
        AtomicInteger[] cells = {cell};
        int[] old = new int[14];
        Kernel kernel = place(where, new Kernel() {
            @Override
            public void run() {
                old[0] = atomicAdd(cells[0], 5);
                old[1] = atomicSub(cells[0], 3);
                old[2] = atomicInc(cells[0]);
                old[3] = atomicDec(cells[0]);
                old[4] = atomicXchg(cells[0], 6);
                old[5] = atomicCmpXchg(cells[0], 7, 99);
                old[6] = atomicCmpXchg(cells[0], 6, 8);
                old[7] = atomicMin(cells[0], -2);
                old[8] = atomicMax(cells[0], 14);
                old[9] = atomicAnd(cells[0], 7);
                old[10] = atomicOr(cells[0], 9);
                old[11] = atomicXor(cells[0], 5);
                old[12] = atomicGet(cells[0]);
                atomicSet(cells[0], atomicAdd(old, 13, 4) + 77);
            }
        });
        assertRan(where, kernel.execute(1));
        assertInts(old, 10, 15, 12, 13, 12, 6, 6, 8, -2, 14, 6, 15, 10, 4);
        assertEquals(77, cell.get());
    }

    @ParameterizedTest
    @EnumSource
    void onlyJavaCallsNoClMethodsAndAGetterStandsForItsField(Where where) {
        StringBuffer calls = new StringBuffer();
        Scale kernel = place(where, new Scale() {
            @NoCL
            void note() {
                calls.append('x');
            }

            @NoCL
            int[] getIn() {
                return in;
            }

            @Override
            public void run() {
                note();
                out[getGlobalId()] = getIn()[getGlobalId()];
            }
        });
        assertRan(where, kernel.execute(4));
        assertInts(kernel.out, 1, 2, 3, 4);
        assertEquals(where == Where.POOL ? "xxxx" : "", calls.toString());
    }

    @ParameterizedTest
    @EnumSource
    void aDeviceCallsTheMappedFunctionAndJavaTheBody(Where where) {
        Scale kernel = place(where, new Scale() {
            @OpenCLMapping(mapTo = "hadd")
            int middle(int a, int b) {
                return -1;
            }

            @Override
            public void run() {
                out[getGlobalId()] = middle(in[getGlobalId()], 10) + mad24(2, 3, 4) - mul24(2, 5);
            }
        });
        assertRan(where, kernel.execute(4));
        assertEquals(where == Where.POOL ? -1 : 7, kernel.out[3]);
    }

    @ParameterizedTest
    @EnumSource
    void aLambdaMadeBeforeTheRunSeesEachWorkItem(Where where) {
        Scale kernel = place(where, new Scale() {
            final IntSupplier id = () -> getGlobalId();

            @Override
            public void run() {
                out[getGlobalId()] = id.getAsInt();
            }
        });
        assertRan(where, kernel.execute(4));
        assertInts(kernel.out, 0, 1, 2, 3);
    }

    @ParameterizedTest
    @EnumSource
    void everyIdAndSizeAnswersInThreeDimensions(Where where) {
        int[] global = {8, 6, 4};
        int[] local = {4, 2, 1};
        int[] out = new int[3 * 8 * 6 * 4];
        Kernel kernel = place(where, new Kernel() {
            @Override
            public void run() {
                int row = getGlobalId(2) * getGlobalSize(1) + getGlobalId(1);
                int item = row * getGlobalSize() + getGlobalId();
                for (int d = 0; d < 3; d++) {
                    out[3 * item + d] += 1000 * getNumGroups(d) + 100 * getGroupId(d)
                            + 10 * getLocalSize(d) + getLocalId(d);
                }
            }
        });
        assertRan(where, kernel.execute(Range.create3D(8, 6, 4, 4, 2, 1)));
        int[] expected = new int[out.length];
        Arrays.setAll(expected, at -> {
            int d = at % 3;
            int id = new int[] {at / 3 % 8, at / 24 % 6, at / 144}[d];
            return 1000 * (global[d] / local[d]) + 100 * (id / local[d]) + 10 * local[d]
                    + id % local[d];
        });
        assertArrayEquals(expected, out);
    }
}
