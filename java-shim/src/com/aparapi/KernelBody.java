package com.aparapi;

import bc2cl.internal.engine.Body;
import bc2cl.internal.pool.PoolBody;
import bc2cl.internal.range.NdRange;
import com.aparapi.internal.analysis.KernelCode;
import java.util.Arrays;

/** One execution of an entry method of a kernel object, as the engine sees it. */
final class KernelBody implements Body {
    private final Kernel kernel;
    private final KernelCode code;
    private final Range range;

    /** Throws if the method cannot run on any device. The range is null for a compilation. */
    KernelBody(Kernel kernel, String entry, Range range) {
        this.kernel = kernel;
        this.range = range;
        code = KernelCode.of(kernel.getClass(), entry);
        code.checkPrivateArrays(kernel);
    }

    /** Describes a work-item and its pass, for messages. */
    static String describe(int[] globalIds, int[] localIds, int[] groupIds, int pass) {
        return "global id " + Arrays.toString(globalIds) + ", local id " + Arrays.toString(localIds)
                + ", group " + Arrays.toString(groupIds) + ", pass " + pass;
    }

    @Override
    public Object instance() {
        return kernel;
    }

    @Override
    public String entry() {
        return code.entry();
    }

    @Override
    public Class<?> subject() {
        return kernel.getClass();
    }

    /** The translator finds the annotation on a kernel's class by itself. */
    @Override
    public boolean isFastMath() {
        return false;
    }

    @Override
    public boolean isTemporary() {
        return false;
    }

    @Override
    public boolean isScratch(Class<?> owner, String field, int narrowDimensions) {
        return code.analyse(kernel).sharing(narrowDimensions).own.stream()
                .anyMatch(own -> own.getDeclaringClass() == owner && own.getName().equals(field));
    }

    @Override
    public String name() {
        return code.toString();
    }

    @Override
    public String describeItem(NdRange sizes, int[] globalId, int pass) {
        int[] localId = new int[globalId.length];
        int[] groupId = new int[globalId.length];
        for (int dimension = 0; dimension < globalId.length; dimension++) {
            int size = sizes.hasGroups() ? sizes.localSize(dimension) : 1;
            localId[dimension] = globalId[dimension] % size;
            groupId[dimension] = globalId[dimension] / size;
        }
        return " at " + describe(globalId, localId, groupId, pass);
    }

    @Override
    public PoolBody inJava(NdRange sizes) {
        return new KernelCopies(kernel, code, sizes);
    }

    @Override
    public void runAlternative(int pass) {
        Kernel.KernelState state = kernel.getKernelState();
        state.setRange(range);
        state.setPassId(pass);
        kernel.executeFallbackAlgorithm(range, pass);
    }
}
