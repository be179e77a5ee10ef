package placement;

import bc2cl.Parallel;

/** Calls from a class that leads to no inexact function, and so need no translation. */
final class Plain {
    private Plain() {
    }

    static long sumOfIndices(int count) {
        long[] indices = new long[count];
        Parallel.forEach(count, i -> indices[i] = Math.abs(-i));
        return Parallel.longs(count, i -> indices[i]).sum();
    }
}
